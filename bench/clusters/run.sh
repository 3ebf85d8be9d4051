#!/usr/bin/env bash
# Runs the benchmarks on the tests' clusters, as their ordinary user. Arguments name the benchmarks.
set -euo pipefail
exec bash "$(dirname "$0")/../../test/clusters/with-clusters.sh" bash -c '
  install -d -o "$LAB_USER" "$LAB_DIR/home"
  export HOME=$LAB_DIR/home XDG_CACHE_HOME=$LAB_DIR/home KUBECACHEDIR=$LAB_DIR/home/kube TMPDIR=$LAB_DIR/home
  exec setpriv --reuid="$LAB_USER" --regid="$(id -g "$LAB_USER")" --clear-groups node dist/bench/clusters/main.js "$@"
' - "$@"
