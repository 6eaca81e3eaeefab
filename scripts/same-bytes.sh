#!/usr/bin/env bash
# Fails unless two programs write the same bytes, for every solver, kind of table and form of file.
#
# Usage: scripts/same-bytes.sh MERELS COMMAND...    (the second program, with its emulator if it has one)
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fill() {
    local db="$scratch/$1 Mühle 磨"
    shift
    while read -ra words; do
        "$@" "${words[@]/OUT/$db/out}" --db "$db" </dev/null 2>"$scratch/log" || { cat "$scratch/log" && return 1; }
    done <<'END'
solve five
solve nine --max-men 4
solve twelve --men 4 --quick
solve morabaraba --max-men 5
pack five --out OUT
pack twelve --men 4 --pocket --out OUT
END
}

fill first "$1"
fill second "${@:2}"
diff -r "$scratch"/first* "$scratch"/second*
echo "Both programs wrote the same $(find "$scratch"/first* -type f | wc -l) files."
