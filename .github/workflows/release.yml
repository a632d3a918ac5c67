# For a tag such as v0.3.0: runs the tests, publishes the site, and attaches the builds to a release.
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
  test:
    uses: ./.github/workflows/test.yml

  native:
    strategy:
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install "maturin[zig]"
      # Zig links against an old glibc, so that the command and the wheel start on older systems than the runner's.
      - if: runner.os == 'Linux'
        run: pip install cargo-zigbuild && .ci/linux-release built/bin
      # With its C runtime linked in, the command needs no Visual C++ redistributable on Windows.
      - if: runner.os != 'Linux'
        run: cargo install --locked --path crates/cli --root built
        env:
          CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      - if: runner.os == 'Linux'
        run: maturin build --release --zig --compatibility manylinux2014 --out attachments
      - if: runner.os != 'Linux'
        run: maturin build --release --out attachments
      - if: matrix.system == 'ubuntu-24.04'
        run: maturin sdist --out attachments
      - name: Pack the command
        run: |
          cp LICENSE-* built/bin
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "attachments/rookwise-Windows-$RUNNER_ARCH.zip" ./built/bin/*
          else
            tar -czf "attachments/rookwise-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C built/bin .
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: attachments-${{ matrix.system }}
          path: attachments

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup target add wasm32-unknown-unknown
      - run: npm ci && npm run build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site
      - uses: actions/upload-artifact@v7
        with:
          name: attachments-web
          path: |
            dist/rookwise.html
            dist/*.tgz

  site:
    needs: [test, native, web]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  release:
    needs: [test, native, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: attachments-*
          path: attachments
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" attachments/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
