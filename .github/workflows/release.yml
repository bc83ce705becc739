# Builds every package on every platform. For a tag such as v0.4.0, it also drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install Rust
        run: |
          rustup toolchain install 1.95.0 --profile minimal --target wasm32-unknown-unknown
          rustup default 1.95.0
      - name: Build the archive, the packages and the page
        run: cargo xtask dist
      - name: Try the archive and the wheel
        run: |
          test "$(cd target/dist/slidebase-*/ && bin/query 130425786)" = ldrd
          python -m pip install target/dist/*.whl
          test "$(python -m slidebase query 130425786)" = ldrd
      - name: Keep one copy of the files that are the same on every platform
        if: matrix.runner != 'ubuntu-24.04'
        run: rm target/dist/*.tgz target/dist/*-page.tar.gz target/dist/slidebase-*[0-9].tar.gz
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.runner }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.tgz
            target/dist/*.whl
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          test -e "slidebase-${GITHUB_REF_NAME#v}.tgz"
          sha256sum slidebase-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "CHANGELOG.md lists what has changed." slidebase-* SHA256SUMS
