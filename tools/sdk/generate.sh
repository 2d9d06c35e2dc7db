#!/bin/sh
# Generate clients for both services from openapi/ into build/sdk/. Any warning about a document is a failure.
set -eu
cd "$(dirname "$0")/../.."
PATH="$PWD/.venv/bin:$PWD/tools/sdk/node_modules/.bin:$PATH"
out=build/sdk
rm -rf $out
mkdir -p $out/python $out/logs

generate() { # FOLDER GENERATOR OPTIONS
    log=$out/logs/$1-$name.log
    if ! openapi-generator-cli generate -i "$document" -o "$out/$1/$name" -g "$2" -p "$3" >"$log" 2>&1 ||
        grep -qE 'WARN|ERROR' "$log"; then
        cat "$log" >&2
        exit 1
    fi
}

for name in game lexicon; do
    document=./openapi/$name-api.json
    openapi-python-client generate --path $document --output-path $out/python/slovesa_${name}_client \
        --meta none --config tools/sdk/python.yaml --fail-on-warning
    touch $out/python/slovesa_${name}_client/py.typed
    openapi-ts --silent --no-log-file --input $document --output $out/typescript/$name
    generate kotlin kotlin "packageName=slovesa.$name,serializationLibrary=jackson"
    generate swift swift6 "projectName=slovesa_$name"
    generate dart dart "pubName=slovesa_$name"
done

cp tools/sdk/python/* $out/python
cp tools/sdk/typescript/* $out/typescript
# The generated imports have no extensions, which Node takes only in CommonJS. Bundlers get ES modules.
tsc --project $out/typescript --module commonjs --declaration --outDir $out/typescript/dist/node
tsc --project $out/typescript --module esnext --moduleResolution bundler --outDir $out/typescript/dist/bundler
echo "Clients for Python, TypeScript, Kotlin, Swift and Dart are in $out"
