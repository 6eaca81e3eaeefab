# Builds the program, the wheels and the npm package, and tries each on its own system. For a tag such as
# v0.2.0 it puts them in a draft release. It publishes to no registry.
name: release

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
  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: mkdir dist && cp "$(scripts/build-wasm.sh)" dist
      - run: MERELS_WASM=$PWD/dist/merels.wasm npm pack ./bindings/wasm --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist

  native:
    needs: web
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, name: linux-x86_64, python: "3.9" }
          - { runner: ubuntu-22.04-arm, name: linux-aarch64 }
          - { runner: macos-15, name: macos-aarch64 }
          - { runner: macos-15-intel, name: macos-x86_64 }
          - { runner: windows-2025, name: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: merels-${{ matrix.name }}
      # A player's Windows need not have the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python || '3.12' }}
      - uses: actions/download-artifact@v5
        with:
          name: web
          path: web
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo test --locked --release
      - name: Pack the program, with the module beside it for `merels site`
        run: |
          cargo build --locked --release
          mkdir dist "$NAME"
          cp web/merels.wasm LICENSE-* README.md "$NAME"
          cp web/merels.wasm bindings/python/python/merels
          if [[ $RUNNER_OS == Windows ]]; then
            cp target/release/merels.exe "$NAME"
            7z a "dist/$NAME.zip" "$NAME"
          else
            cp target/release/merels "$NAME"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      # On Linux it builds in a container, so that the wheel suits older systems.
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist --target-dir target-wheel --manifest-path bindings/python/Cargo.toml
          manylinux: "2_28"
          rust-toolchain: 1.95.0
      - run: python -m pip install dist/*.whl pytest && python -m pytest bindings/python/tests
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: native
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --title "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
