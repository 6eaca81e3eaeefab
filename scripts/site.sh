#!/usr/bin/env bash
# Makes a static site from nothing: builds merels and its WebAssembly module, solves and packs each game
# that has no pocket file yet, and writes the site. Run again, it goes on where it stopped.
#
# Usage: scripts/site.sh OUT GAME... [--tables GAME] [--split SIZE]    (quote a game that has rules)
# The tables are kept in $MERELS_DB, or else in ./databases.
set -euo pipefail

out=${1:?give the folder of the site, and then its games}
shift
given=("$@") games=() with_tables=()
while (($#)); do
    case $1 in
    --tables) with_tables+=("${2:?--tables needs a game}") && shift ;;
    --split) : "${2:?--split needs a size}" && shift ;;
    -*)
        echo "error: $1 is not --tables GAME or --split SIZE. Quote rules with their game, as in \"nine --no-flying\"" >&2
        exit 2
        ;;
    *) games+=("$1") ;;
    esac
    shift
done

checkout=$(realpath "$(dirname "$0")/..")
module=$("$checkout/scripts/build-wasm.sh")
merels=(cargo run --quiet --locked --release --manifest-path "$checkout/Cargo.toml" --)
for game in "${with_tables[@]}"; do
    "${merels[@]}" solve "$game"
done
for game in "${games[@]}"; do
    # A pocket file answers this without any table.
    "${merels[@]}" query "$game" >/dev/null 2>&1 || "${merels[@]}" solve "$game" --quick
done
"${merels[@]}" site "${given[@]}" --out "$out" --module "$module"
