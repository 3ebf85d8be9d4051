#!/bin/sh
# Runs the suite that needs real Python libraries: W&B's client, PyYAML and TensorBoard's writers, from conda-forge.
set -eu
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/longhaul-tests/python
if [ ! -e "$prefix/complete" ]; then
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
    python=3.11 wandb tensorboard tensorboardx 'setuptools<80'
  touch "$prefix/complete"
fi
PATH=$prefix/bin:$PATH exec npm run -s jest -- --selectProjects python "$@"
