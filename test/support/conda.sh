# Installs what the suites need from conda-forge. An environment that is whole is kept.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/longhaul-tests

install_in() {
  prefix=$1 && shift
  [ "$(cat "$prefix/complete" 2>/dev/null)" != "$*" ] || return 0
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/complete"
}

install_torch() {
  install_in "$cache/torch" python=3.12 pytorch-cpu lightning hydra-core transformers accelerate mlflow wandb tensorboard \
    tensorboardx 'setuptools<80' ruff mypy
}

export HF_HUB_OFFLINE=1 HF_HUB_DISABLE_TELEMETRY=1 MLFLOW_DISABLE_TELEMETRY=true DO_NOT_TRACK=1 OMP_NUM_THREADS=1
