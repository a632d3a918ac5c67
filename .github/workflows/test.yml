# Runs the tests on every system that a release is built for.
name: Test

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: cargo test --locked
      - run: pip install . pytest numpy pandas ipython
        env:
          MATURIN_PEP517_ARGS: --profile dev
      - run: pytest crates/python

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo build --locked && npm ci && npm run lint && npm run build
      - run: CHROMIUM=$(command -v google-chrome) npm test
