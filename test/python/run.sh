#!/bin/sh
# Runs the suite that needs real Python libraries, from conda-forge. TensorFlow cannot share PyTorch's environment.
set -eu
cache=${XDG_CACHE_HOME:-$HOME/.cache}/longhaul-tests

install() {
  prefix=$cache/$1 && shift
  [ "$(cat "$prefix/complete" 2>/dev/null)" != "$*" ] || return 0
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/complete"
}

install torch python=3.12 pytorch-cpu lightning hydra-core transformers accelerate mlflow wandb tensorboard tensorboardx \
  'setuptools<80' ruff mypy
install keras python=3.11 tensorflow-cpu xgboost lightgbm

export PATH="$cache/torch/bin:$PATH" KERAS_PYTHON="$cache/keras/bin/python"
export HF_HUB_OFFLINE=1 HF_HUB_DISABLE_TELEMETRY=1 MLFLOW_DISABLE_TELEMETRY=true DO_NOT_TRACK=1 OMP_NUM_THREADS=1
ruff check --no-cache .
ruff format --no-cache --check metrics examples test
mypy --strict --cache-dir=/dev/null metrics/hook
exec npm run -s jest -- --selectProjects python "$@"
