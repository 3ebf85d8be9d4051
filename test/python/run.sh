#!/bin/sh
# Runs the suite that needs real Python libraries, from conda-forge. TensorFlow cannot share PyTorch's environment.
set -eu
. "$(dirname "$0")/../support/conda.sh"
install_torch
install_in "$cache/keras" python=3.11 tensorflow-cpu xgboost lightgbm

export PATH="$cache/torch/bin:$PATH" KERAS_PYTHON="$cache/keras/bin/python"
ruff check --no-cache .
ruff format --no-cache --check metrics examples test
mypy --strict --cache-dir=/dev/null metrics/hook
exec npm run -s jest -- --selectProjects python "$@"
