#!/bin/sh
# Runs the example sweep. Unless LONGHAUL_HOME is set, it has a service of its own, and leaves nothing running.
set -eu
if [ -z "${LONGHAUL_HOME-}" ]; then
  export LONGHAUL_HOME="$PWD/examples/mnist/runs/.home"
  trap 'node dist/cli/main.js down >/dev/null' EXIT
  trap 'exit 130' INT
fi
node dist/cli/main.js run examples/mnist/sweep.yaml "$@"
