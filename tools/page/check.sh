#!/bin/sh
# Lint the page and check its JSDoc types against the API's. With --write, Biome also mends what it can.
set -eu
cd "$(dirname "$0")"
PATH="$PWD/node_modules/.bin:$PATH"
web=../../services/game-api/slovesa_game/web

biome check --config-path=. --error-on-warnings "$@" $web types.d.ts play-in-firefox.js
openapi-typescript ../../openapi/game-api.json --default-non-nullable=false --output ../../build/page/api.d.ts >/dev/null
tsc --project .
