#!/usr/bin/env bash
# Runs this folder's tests on real clusters. Arguments go to jest.
set -euo pipefail
# Small limits, so that a few jobs are enough to meet them.
export SLURM_LAB_ARRAY_SIZE=8 HTCONDOR_LAB_MAX_JOBS=8
. "$(dirname "$0")/../support/conda.sh"
install_torch
apptainer=${LAB_TOOLS:-/var/cache/longhaul-lab}/apptainer
(umask 022 && install_in "$apptainer" apptainer)
export TORCH_BIN=$cache/torch/bin APPTAINER_BIN=$apptainer/bin
exec bash "$(dirname "$0")/with-clusters.sh" npm run -s jest -- --selectProjects clusters --maxWorkers=4 "$@"
