#!/usr/bin/env bash
# Builds the WebAssembly module, and writes its path to standard output. It installs what Rust lacks.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

use_rust_for wasm32-unknown-unknown >&2
out=$(realpath -m "${CARGO_TARGET_DIR:-target}")
cargo build "${cargo_flags[@]}" --package merels-wasm --profile wasm --target-dir "$out/web"
cp "$out/web/wasm32-unknown-unknown/wasm/merels_wasm.wasm" "$out/merels.wasm"
echo "$out/merels.wasm"
