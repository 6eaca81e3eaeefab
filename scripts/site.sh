#!/usr/bin/env bash
# Makes a static site from nothing: builds merels and its WebAssembly module, solves and packs each game
# that has no pocket file yet, and writes the site. Run again, it goes on where it stopped.
#
# Usage: scripts/site.sh OUT GAME... [OPTIONS OF merels site]    (quote a game that has rules)
# The tables are kept in $MERELS_DB, or else in ./databases.
set -euo pipefail

out=${1:?give the folder of the site, and then its games}
shift
checkout=$(realpath "$(dirname "$0")/..")
module=$("$checkout/scripts/build-wasm.sh")
merels=(cargo run --quiet --locked --release --manifest-path "$checkout/Cargo.toml" --)

games=()
while (($#)) && [[ $1 != -* ]]; do
    games+=("$1")
    # A pocket file answers this without any table.
    "${merels[@]}" query "$1" >/dev/null 2>&1 || "${merels[@]}" solve "$1" --quick
    shift
done
"${merels[@]}" site "${games[@]}" --out "$out" --module "$module" "$@"
