#!/bin/sh
# Installs and builds whatever is missing or stale, so that `npm start` and `npm test` work on a fresh clone.
set -eu
changed_since() { [ ! -e "$1" ] || [ -n "$(mark=$1 && shift && find "$@" -newer "$mark" 2>/dev/null | head -n 1)" ]; }

if changed_since node_modules/.package-lock.json package-lock.json; then
  npm ci --ignore-scripts --include=dev --loglevel=error >&2
fi
if changed_since dist/.built activities bench cli dashboard domain kinds metrics store workers workflows package-lock.json; then
  npm run -s build >&2
fi
