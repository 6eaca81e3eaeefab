#!/usr/bin/env bash
# Reproduces the published results from nothing. Run it without arguments for the list.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export MERELS_DB=${MERELS_DB:-$root/databases}

everything=(
    five six nine advice full-check twelve twelve-full-board-loss eleven proof lasker
    morabaraba morabaraba-proof
    nine-no-flying nine-capture-outside-mills-only nine-capture-any nine-double-mill-each
    starts-nine starts-twelve
)

usage() {
    cat <<END
Usage: scripts/reproduce.sh [--keep-opening] RESULT...

A game is solved, compared with its manifest in databases/, and verified on a sample:
  five six nine eleven twelve twelve-full-board-loss lasker morabaraba
  nine-no-flying nine-capture-outside-mills-only nine-capture-any nine-double-mill-each
The other results:
  advice            the traditional advice for Nine Men's Morris, measured
  proof             the first player's win in Twelve Men's Morris, against every defence
  morabaraba-proof  the same in Morabaraba
  full-check        every position of five, six, and nine up to 6 men against 6
  starts-nine       the start values for 3 to 9 men a side, without diagonals
  starts-twelve     the same with diagonals
  all               all of the above

--keep-opening   solve games on a small disk, which leaves no tables to verify

Tables go to \$MERELS_DB, or else databases/. The program is \$MERELS, or else is built here.
It may be stopped at any time, and goes on where it was when run again.
END
}

merels() {
    echo "+ merels $*" >&2
    "$MERELS" "$@"
}

# Usage: game MANIFEST GAME [RULES]
game() {
    local manifest=$root/databases/$1.json
    shift
    merels solve "$@" --keep "$keep"
    merels manifest compare "$@" --file "$manifest"
    if [[ $keep == all ]]; then
        merels verify "$@"
    fi
    merels query "$@"
}

check_in_full() {
    merels solve "$@"
    merels verify "$@" --full
}

# Fails if the page of results differs from what the tables in the folder say.
check_results_page() {
    python3 "$root/scripts/results.py" --merels "$MERELS" --check
}

starts() {
    local men
    for men in {3..9},{3..9}; do
        merels solve "$1" --men "$men"
        # These games share most of their tables, so each is sampled many times over.
        merels verify "$1" --men "$men" --samples 20 --seed "${men/,/}"
    done
    check_results_page
}

reproduce() {
    case $1 in
        twelve-full-board-loss) game "$1" twelve --full-board loss ;;
        nine-no-flying) game "$1" nine --no-flying ;;
        nine-capture-*) game "$1" nine --capture "${1#nine-capture-}" ;;
        nine-double-mill-each) game "$1" nine --double-mill each ;;
        starts-*) starts "${1#starts-}" ;;
        advice)
            merels claim nine --yes
            check_results_page
            ;;
        proof)
            merels claim twelve --yes --prove
            check_results_page
            ;;
        morabaraba-proof)
            merels claim morabaraba --yes --prove
            check_results_page
            ;;
        full-check)
            check_in_full five
            check_in_full six
            check_in_full nine --max-men 6
            ;;
        *) game "$1" "$1" ;;
    esac
}

keep=all
results=()
for argument; do
    if [[ $argument == --keep-opening ]]; then
        keep=opening
    elif [[ $argument == all ]]; then
        results+=("${everything[@]}")
    elif [[ $argument != *' '* && " ${everything[*]} " == *" $argument "* ]]; then
        results+=("$argument")
    elif [[ $argument == --help ]]; then
        usage
        exit
    else
        echo "error: there is no result called '$argument'; --help lists them" >&2
        exit 2
    fi
done
if [[ ${#results[@]} == 0 ]]; then
    usage >&2
    exit 2
fi

if [[ -z ${MERELS:-} ]]; then
    cargo build --release --locked --manifest-path "$root/Cargo.toml" --target-dir "$root/target"
    MERELS=$root/target/release/merels
fi
for result in "${results[@]}"; do
    reproduce "$result"
done
