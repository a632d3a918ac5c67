# For a tag such as v0.2.0: publishes the site, and attaches the builds to a release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      matrix:
        system: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: cargo install --locked --path crates/cli --root built
      - run: pip wheel --wheel-dir attachments .
      - name: Pack the command
        run: |
          cp LICENSE-* built/bin
          tar -czf "attachments/rookwise-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C built/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: attachments-${{ matrix.system }}
          path: attachments

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown
      - run: npm ci && npm run build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/site
      - uses: actions/upload-artifact@v4
        with:
          name: attachments-web
          path: |
            dist/rookwise.html
            dist/*.tgz

  site:
    needs: [native, web]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  release:
    needs: [native, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: attachments-*
          path: attachments
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" attachments/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
