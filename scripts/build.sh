#!/bin/sh
# Compiles to dist/. Types are checked by `npm run typecheck`, so that a first start is quick.
set -eu
tsc --noCheck
rm -f dist/cli/chunk-*
node scripts/bundle.js
find activities cli dashboard metrics -type f ! -name '*.pyc' ! -name '*.ts' ! -name tsconfig.json | while read -r asset; do
  mkdir -p "dist/${asset%/*}" && cp "$asset" "dist/$asset"
done
node dist/workers/build-bundle.js
node dist/cli/main.js schema >dist/schema.json
chmod +x dist/cli/main.js
touch dist/.built
