#!/usr/bin/env bash
# Fills dist/ for `npm pack`: this package's scripts, those that it shares with the page, and the module.
set -euo pipefail
cd "$(dirname "$0")"

module=${MERELS_WASM:-$(../../scripts/build-wasm.sh)}
rm -rf dist
mkdir dist
cp js/* ../../src/app/web/page/site/{engine,http,volume}.js ../../LICENSE-* dist
cp "$module" dist/merels.wasm
