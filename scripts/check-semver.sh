#!/usr/bin/env bash
# Fails if a program written against the last release of the library could no longer compile.
set -euo pipefail
cd "$(dirname "$0")/.."

release=feb61bd9d8b3c183be7386c7b70b587d5705f189
tool=${CARGO_TARGET_DIR:-$PWD/target}/semver

if ! git cat-file -e "$release" 2>/dev/null &&
    [[ $(git rev-parse --is-shallow-repository 2>/dev/null) != false ]] &&
    ! git fetch --quiet --depth=1 origin "$release"; then
    echo "Skipped: this checkout lacks the history, and the last release cannot be fetched."
    exit 0
fi
mkdir -p "$tool/$release"
git archive "$release" | tar -x -C "$tool/$release"

# Its own profile optimises every dependency, which takes far longer than the check.
cargo install --quiet --locked --debug --root "$tool" cargo-semver-checks@0.51.0 \
    --config profile.dev.debug=false --config 'profile.dev.package."*".opt-level=0' \
    --config 'profile.dev.package."*".debug-assertions=false'

for features in --default-features --only-explicit-features; do
    "$tool/bin/cargo-semver-checks" semver-checks --package merels "$features" --release-type minor \
        --baseline-root "$tool/$release"
done
