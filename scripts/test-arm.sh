#!/usr/bin/env bash
# Builds for 64-bit Arm on x86-64 Linux, compares its tables with this machine's, and runs the tests
# under qemu. It installs what it needs.
#
# Usage: scripts/test-arm.sh MERELS [TEST OPTIONS]    (MERELS is the program for this machine)
set -euo pipefail
native=$(realpath "${1:?give the path of the merels program for this machine}")
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

target=aarch64-unknown-linux-gnu
need qemu-aarch64=qemu-user aarch64-linux-gnu-gcc="gcc-aarch64-linux-gnu libc6-dev-arm64-cross"
use_rust_for $target
out=$(realpath -m "${CARGO_TARGET_DIR:-target}")/cross
# A plain core is far quicker to emulate than qemu's default, which has every extension.
qemu="qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=$qemu

# The tests start the program themselves, and the kernel need not know how to.
export MERELS_EMULATED=$out/emulated/merels
mkdir -p "$out/emulated"
printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$qemu" "$out/$target/release/merels" >"$MERELS_EMULATED"
chmod +x "$MERELS_EMULATED"

tests=(cargo test "${cargo_flags[@]}" --release --target-dir "$out" --lib --tests)
"${tests[@]}" --no-run
scripts/same-bytes.sh "$native" "$MERELS_EMULATED"
# These two would measure and limit the memory of qemu, not of the program.
"${tests[@]}" --no-fail-fast -- --skip the_least_memory_is_kept --skip a_ulimit_is_refused "${@:2}"
