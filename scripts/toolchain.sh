#!/usr/bin/env bash
# Sourced by the scripts that build for another system. `use_rust_for TARGET` makes `cargo` able to,
# and puts the flags that it then needs in the array `cargo_flags`.
#
# It takes the Rust on the PATH if that has the target. Otherwise it installs conda-forge's in the
# target folder if there is micromamba, and else asks rustup. `need PROGRAM=PACKAGE...` installs the
# Debian packages of programs that are missing.

# conda-forge has the standard library of this version for WebAssembly, and its source for the others.
conda_rust=1.96.0

use_rust_for() {
    local target=$1 prefix=${CARGO_TARGET_DIR:-$PWD/target}/rust-$conda_rust
    cargo_flags=(--locked --target "$target")
    if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
        return
    elif ! command -v micromamba >/dev/null; then
        rustup target add "$target"
        return
    fi
    [[ -x $prefix/bin/rustc ]] || micromamba create --quiet --yes --no-deps --prefix "$prefix" \
        --override-channels --channel conda-forge \
        {rust,rust-src,"rust-std-$(rustc --print host-tuple)",rust-std-wasm32-unknown-unknown}="$conda_rust"
    PATH=$prefix/bin:$PATH
    if [[ $target != wasm32-* ]]; then
        export RUSTC_BOOTSTRAP=1
        cargo_flags+=(-Zbuild-std)
    fi
}

need() {
    local wanted missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for wanted in "$@"; do
        command -v "${wanted%%=*}" >/dev/null || read -ra missing <<<"${missing[*]} ${wanted#*=}"
    done
    ((${#missing[@]})) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "error: install ${missing[*]}" >&2
        return 1
    fi
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}
