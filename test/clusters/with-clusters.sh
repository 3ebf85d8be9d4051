#!/usr/bin/env bash
# Starts three Slurm clusters, an HTCondor pool and Kubernetes on loopback, runs a command, and stops them.
# Needs root on Debian 12, and micromamba. What it installs is kept in LAB_TOOLS.
#
# The command runs as root, so that it can freeze a scheduler, in a view of this repository that LAB_USER can read.
# Longhaul itself must run as LAB_USER, since HTCondor runs no job as root.
set -euo pipefail
((EUID == 0)) || { echo "with-clusters.sh: must run as root" >&2; exit 1; }
umask 022

export LAB_TOOLS=${LAB_TOOLS:-/var/cache/longhaul-lab}
mkdir -p "$LAB_TOOLS"
# Each set of clusters on a host has ports of its own, for as long as it holds their lock.
for ((port = 17000; ; port += 20)); do
  exec 9>"$LAB_TOOLS/ports-$port.lock"
  flock --nonblock 9 && break
done

here=$(dirname "$(realpath "$0")")
root=${here%/test/clusters}
LAB_DIR=$(mktemp -d /tmp/longhaul-clusters.XXXXXX)
chmod 755 "$LAB_DIR"
export LAB_DIR LAB_USER=daemon
export HTCONDOR_LAB_USER=$LAB_USER HTCONDOR_LAB_DIST=$LAB_TOOLS/htcondor HTCONDOR_LAB_PORT=$((port + 8)) LAB_KUBE_PORT=$((port + 10))

slurm() { SLURM_LAB_PORT=$port "$here/lab/slurm.sh" "$@"; }
# This one forgets a job at once, so that only sacct can say how it ended.
slurm_with_accounting() {
  LAB_DIR=$LAB_DIR/accounting SLURM_LAB_PORT=$((port + 4)) SLURM_LAB_ACCOUNTING=1 SLURM_LAB_MIN_JOB_AGE=2 "$here/lab/slurm.sh" "$@"
}
# The other two lose nodes and jobs to their own tests.
slurm_for_trainers() { LAB_DIR=$LAB_DIR/trainers SLURM_LAB_PORT=$((port + 16)) "$here/lab/slurm.sh" "$@"; }
htcondor() { "$here/lab/htcondor.sh" "$@"; }
kubernetes() { "$here/lab/kubernetes.sh" "$@"; }

on_all() {
  local cluster pid pids=() status=0
  for cluster in slurm slurm_with_accounting slurm_for_trainers htcondor kubernetes; do
    "$cluster" "$1" >&2 &
    pids+=($!)
  done
  for pid in "${pids[@]}"; do wait "$pid" || status=1; done
  return $status
}

stop() {
  local status=$?
  on_all down || status=1
  if ((status == 0)); then rm -rf "$LAB_DIR"; else echo "The clusters' logs are in $LAB_DIR" >&2; fi
  exit $status
}
trap stop EXIT
trap 'exit 130' INT TERM HUP

slurm_with_accounting install
on_all up
eval "$(slurm env && htcondor env && kubernetes env)"
export LAB_ACCOUNTING_SLURM_CONF=$LAB_DIR/accounting/slurm/slurm.conf LAB_TRAINERS_SLURM_CONF=$LAB_DIR/trainers/slurm/slurm.conf

# These may lie in a home that only root can enter.
temporal=$(cd "$root" && node --input-type=module -e '
  import { findTemporal } from "./dist/workers/service/temporal-program.js";
  console.log(await findTemporal(console.error));')
install -Dt "$LAB_DIR/bin" "$(node -p process.execPath)" "$temporal" "$LAB_KUBECTL"
"$LAB_KUBECTL" config view --flatten | install -m 600 -o "$LAB_USER" /dev/stdin "$LAB_DIR/kubeconfig"
export PATH=$LAB_DIR/bin:$PATH KUBECONFIG=$LAB_DIR/kubeconfig KUBECACHEDIR=$LAB_DIR/kubernetes/cache

if [[ -n $(find "$root" -name .git -prune -o ! -type l ! -perm -o=r -print -quit) ]]; then
  cp -a "$root" "$LAB_DIR/readable" && chmod -R a+rX "$LAB_DIR/readable"
  root=$LAB_DIR/readable
fi

# Only the command sees what is mounted here, so to the nodes login-node is a disk that they do not share.
mkdir "$LAB_DIR"/{longhaul,login-node}
unshare --mount bash -c '
  mount -t tmpfs tmpfs "$LAB_DIR/login-node" && mount --bind "$0" "$LAB_DIR/longhaul" && cd "$LAB_DIR/longhaul" && exec "$@"
' "$root" "$@"
