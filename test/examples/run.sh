#!/bin/sh
# Runs the examples that play real games. Installing Debian's Stockfish needs root.
set -eu
if ! PATH=$PATH:/usr/games command -v stockfish >/dev/null; then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends stockfish
fi
exec npm run -s jest -- --selectProjects examples "$@"
