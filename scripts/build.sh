#!/bin/sh
# Compiles to dist/. Types are checked by `npm run typecheck`, so that a first start is quick.
set -eu
tsc --noCheck
find activities cli dashboard -type f ! -name '*.ts' 2>/dev/null | while read -r asset; do
  mkdir -p "dist/${asset%/*}" && cp "$asset" "dist/$asset"
done
node dist/workers/build-bundle.js
chmod +x dist/cli/main.js
touch dist/.built
