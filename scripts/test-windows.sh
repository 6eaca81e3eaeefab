#!/usr/bin/env bash
# Builds for Windows on x86-64 Linux, compares its tables with this machine's, and runs the tests under
# Wine. It installs what it needs.
#
# Usage: scripts/test-windows.sh MERELS [TEST OPTIONS]    (MERELS is the program for this machine)
set -euo pipefail
native=$(realpath "${1:?give the path of the merels program for this machine}")
cd "$(dirname "$0")/.."
source scripts/toolchain.sh

target=x86_64-pc-windows-gnu
need wine="wine wine64" x86_64-w64-mingw32-gcc=gcc-mingw-w64-x86-64-win32
use_rust_for $target
out=$(realpath -m "${CARGO_TARGET_DIR:-target}")/cross
export WINEPREFIX=$out/wine WINEDEBUG=-all LC_ALL=C.UTF-8
# Debian's Wine 8 has no preloader, so a heap at a random place can cover an address that Windows fixes,
# and the process then fails to start. A container may forbid turning that off.
runner="setarch --addr-no-randomize wine"
$runner --version >/dev/null 2>&1 || runner=wine
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=$runner
# The stack that Microsoft's linker gives the main thread, which is half of MinGW's.
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS=-Clink-arg=-Wl,--stack,1048576
mkdir -p "$out"
wineboot --init 2>/dev/null
trap 'wineserver --kill' EXIT

# A standard library that is built from source lacks these two objects.
sysroot=$(rustc --print sysroot)/lib/rustlib
for object in rsbegin rsend; do
    [[ -e $sysroot/$target/lib/$object.o ]] || {
        mkdir -p "$sysroot/$target/lib"
        rustc --target $target --emit obj -o "$sysroot/$target/lib/$object.o" \
            "$sysroot/src/rust/library/rtstartup/$object.rs"
    }
done

# Rust takes its random bytes from a library that Debian's Wine 8 lacks.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[[ -e $library ]] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END

tests=(cargo test "${cargo_flags[@]}" --release --target-dir "$out" --lib --tests)
"${tests[@]}" --no-run
scripts/same-bytes.sh "$native" wine "$out/$target/release/merels.exe"
"${tests[@]}" --no-fail-fast -- "${@:2}"
