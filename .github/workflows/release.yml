# Builds and tries a wheel on each system. A tag such as v0.1.0 then drafts a release, with archives and checksums.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run: { shell: bash }
    env:
      # So that the command needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: { python-version: "3.13" }
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_17"
          args: --release --out dist

      - name: It passes, and gives the maps that every other system does
        run: |
          python -m pip install dist/*.whl pytest
          tileproof verify
          tileproof hash --lock fixtures/determinism/built-in.lock
          python -m pytest verifier/python/tests examples/python

      - uses: actions/upload-artifact@v6
        with: { name: "wheel-${{ matrix.target }}", path: dist }

  release:
    needs: wheel
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with: { pattern: "wheel-*", merge-multiple: true, path: dist }
      - run: packaging/archive dist
      - uses: ./
        with: { from: dist }
      - uses: actions/upload-artifact@v6
        with: { name: release, path: dist }

      - name: Draft the release, if the tag is its version
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          test "$(tileproof --version)" = "tileproof ${GITHUB_REF_NAME#v}"
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "tileproof ${GITHUB_REF_NAME#v}" --notes ""
