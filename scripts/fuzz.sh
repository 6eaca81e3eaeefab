#!/usr/bin/env bash
# Runs libFuzzer on each reader, starting from the samples of the tests. It needs a C++ compiler, and
# no nightly Rust. An input that fails is left in .fuzz/artifacts.
#
# Usage: scripts/fuzz.sh MERELS [SECONDS] [TARGET...]    (the default is 30 seconds of each target)
set -euo pipefail

merels=$(realpath "${1:?give the path of the merels program}")
seconds=${2:-30}
targets=("${@:3}")
((${#targets[@]} > 0)) || targets=(position turn record engine table pocket)
cd "$(dirname "$0")/../.fuzz"

host=$(rustc --print host-tuple)
coverage=(level=4 inline-8bit-counters pc-table trace-compares)
[[ -e Cargo.lock ]] || cp ../Cargo.lock .
RUSTFLAGS="--cfg fuzzing -Cdebug-assertions -Cpasses=sancov-module ${coverage[*]/#/-Cllvm-args=-sanitizer-coverage-}" \
    cargo build --release --target "$host" --target-dir target

TMPDIR=$(mktemp -d)
export TMPDIR
trap 'rm -rf "$TMPDIR"' EXIT
for target in "${targets[@]}"; do
    mkdir -p artifacts "corpus/$target"
    if [[ $target == table ]]; then
        "$merels" solve five --max-men 3 --db "$TMPDIR/db" 2>/dev/null
        "$merels" pack five --max-men 3 --db "$TMPDIR/db" --results-only --out "$TMPDIR/results" 2>/dev/null
        cp "$TMPDIR/db/small/3-3-0-0.mrl" corpus/table/depths
        cp "$TMPDIR/results/small/3-3-0-0.mrl" corpus/table/results
    elif [[ $target == pocket ]]; then
        cp ../tests/data/pocket-1/*.pocket corpus/pocket
    else
        awk -v to="corpus/$target/sample" '/^----$/ { n++; next } { print > (to n) }' \
            "../tests/samples/$target.txt"
    fi
    "target/$host/release/$target" "corpus/$target" -max_total_time="$seconds" -timeout=10 \
        -artifact_prefix="artifacts/$target-" 2>"$TMPDIR/log" || { tail -40 "$TMPDIR/log" >&2 && exit 1; }
    echo "$target: $(tail -1 "$TMPDIR/log")"
done
