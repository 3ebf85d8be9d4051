#!/bin/sh
# Compiles to dist/. Types are checked by `npm run typecheck`, so that a first start is quick.
set -eu
tsc --noCheck
touch dist/.built
