name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install --profile default "$RUSTUP_TOOLCHAIN"
      - run: .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, native: true }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, native: true }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc, native: true }
          - { runner: macos-15, target: aarch64-apple-darwin, native: true }
          - { runner: macos-15, target: x86_64-apple-darwin, native: false }
          - { runner: macos-15, target: aarch64-apple-ios, native: false }
          - { runner: ubuntu-24.04, target: aarch64-linux-android, native: false }
          - { runner: ubuntu-24.04, target: wasm32-unknown-unknown, native: false }
          - { runner: ubuntu-24.04, target: wasm32-unknown-emscripten, native: false }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install --profile minimal --target ${{ matrix.target }} "$RUSTUP_TOOLCHAIN"
      - name: Get the installer of the Rust that builds for Emscripten
        if: contains(matrix.target, 'emscripten')
        uses: mamba-org/setup-micromamba@v2
      - name: Use the NDK's linker
        if: contains(matrix.target, 'android')
        run: |
          linker=$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android24-clang
          echo "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$linker" >> "$GITHUB_ENV"
      - name: Check the golden hash on real hardware
        if: matrix.native
        run: cargo test --locked --package foothold --test situations golden_hash
      - run: cargo xtask package build ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: built-${{ matrix.target }}
          path: target/package/built
          if-no-files-found: error

  assemble:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN"
      - uses: actions/download-artifact@v4
        with:
          pattern: built-*
          merge-multiple: true
          path: target/package/built
      - run: cargo xtask package assemble
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  pages:
    needs: test
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install --profile minimal --target wasm32-unknown-unknown "$RUSTUP_TOOLCHAIN"
      - run: cargo xtask web build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist
      - id: deploy
        uses: actions/deploy-pages@v4
