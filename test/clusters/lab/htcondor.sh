#!/usr/bin/env bash
# A real personal HTCondor pool for tests, on loopback. Needs apt, but not root.
#
#   htcondor.sh up && eval "$(htcondor.sh env)" && condor_status
#
# HTCondor runs no jobs as root. Under root, the pool and the condor_* commands that `env`
# puts on PATH run as another user, who must be able to write to the job's directory.
#   HTCONDOR_LAB_USER=daemon  that user
#   HTCONDOR_LAB_PORT=19618   the collector's port
#   HTCONDOR_LAB_MAX_JOBS=N   the most jobs that one user may have in the queue
#   HTCONDOR_LAB_DIST=DIR     where the programs are unpacked, to keep them across state wipes
set -euo pipefail

lab=$(realpath -m "${LAB_DIR:-${TMPDIR:-/tmp}/cluster-lab}")
dir=$lab/htcondor
dist=$(realpath -m "${HTCONDOR_LAB_DIST:-$lab/htcondor-dist}")
user=$(id -un)
as_user=()
if ((EUID == 0)); then
  user=${HTCONDOR_LAB_USER:-daemon}
  as_user=(setpriv --reuid="$user" --regid="$(id -g "$user")" --clear-groups)
fi
export CONDOR_CONFIG=$dir/condor_config

die() { echo "htcondor.sh: $*" >&2; exit 1; }

wait_for() {
  local deadline=$((SECONDS + 60))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || { echo "htcondor.sh: timed out on '$*'; see $dir/log" >&2; return 1; }
    sleep 0.2
  done
}

# Compares the command line, so a stale pid file cannot name an unrelated process.
running() {
  local pid
  pid=$(cat "$dir/run/master.pid" 2>/dev/null) && grep -qsa condor_master "/proc/$pid/cmdline"
}
stopped() { ! running; }
pool_ready() { "$dir/bin/condor_q" && [[ -n $("$dir/bin/condor_status" -af Name) ]]; }
queue_empty() { [[ -z $("$dir/bin/condor_q" -allusers -af ClusterId) ]]; }

# Debian 12 has no HTCondor and conda-forge's has no daemons. So unpack Debian 13's, with its
# libraries, into a private directory and link it against those; the system is left as it was.
install_dist() {
  [[ -e $dist/complete ]] && return
  local apt=$dist/apt deb file loader libs
  rm -rf "$apt" "${dist:?}/usr"
  mkdir -p "$apt"/{lists,archives}/partial
  touch "$apt/status"
  echo "deb $(apt-get indextargets --no-release-info --format "\$(REPO_URI)" |
    grep -m1 '/debian/$') trixie main" >"$apt/sources.list"
  local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State=$apt" -o "Dir::State::status=$apt/status" -o "Dir::Cache=$apt")
  apt-get "${options[@]}" update >&2
  apt-get "${options[@]}" install --download-only --no-install-recommends condor patchelf >&2
  for deb in "$apt"/archives/{condor_,patchelf_,lib,zlib}*.deb; do dpkg -x "$deb" "$dist"; done

  loader=$(find "$dist/usr/lib" -type f -name 'ld-linux*')
  libs=$dist/usr/lib:${loader%/*}
  for file in "$dist"/usr/{bin,sbin,libexec/condor}/condor_*; do
    [[ ! -L $file && $(head -c4 "$file") == $'\x7fELF' ]] || continue
    # RPATH, unlike the default RUNPATH, also applies to the libraries' own dependencies.
    "$loader" --library-path "$libs" "$dist/usr/bin/patchelf" \
      --set-interpreter "$loader" --force-rpath --set-rpath "$libs" "$file"
  done
  rm -rf "$apt"
  touch "$dist/complete"
}

write_config() {
  cat >"$CONDOR_CONFIG" <<CONF
RELEASE_DIR = $dist/usr
LIBEXEC = $dist/usr/libexec/condor
LOCAL_DIR = $dir
RUN = $dir/run
LOCK = $dir/run
LOCAL_CONFIG_DIR =
DAEMON_LIST = MASTER COLLECTOR NEGOTIATOR SCHEDD STARTD
MAIL = /bin/true

BIND_ALL_INTERFACES = false
NETWORK_INTERFACE = 127.0.0.1
ENABLE_IPV6 = false
CONDOR_HOST = 127.0.0.1
SHARED_PORT_PORT = ${HTCONDOR_LAB_PORT:-19618}
COLLECTOR_HOST = 127.0.0.1:\$(SHARED_PORT_PORT)
SEC_DEFAULT_AUTHENTICATION = REQUIRED
SEC_DEFAULT_AUTHENTICATION_METHODS = FS
ALLOW_READ = */127.0.0.1
ALLOW_WRITE = $user@*/127.0.0.1 condor@*/127.0.0.1
ALLOW_DAEMON = \$(ALLOW_WRITE)
ALLOW_NEGOTIATOR = \$(ALLOW_WRITE)
ALLOW_ADMINISTRATOR = \$(ALLOW_WRITE)

NUM_CPUS = 16
MEMORY = 64000
MACHINE_RESOURCE_GPUs = GPU-0 GPU-1 GPU-2 GPU-3
ENVIRONMENT_FOR_AssignedGPUs = CUDA_VISIBLE_DEVICES
use FEATURE : PartitionableSlot
RUNBENCHMARKS = false
BASE_CGROUP =
MOUNT_UNDER_SCRATCH =
SINGULARITY =
DOCKER =
JAVA =
ENABLE_URL_TRANSFERS = false

NEGOTIATOR_INTERVAL = 1
NEGOTIATOR_MIN_INTERVAL = 1
NEGOTIATOR_CYCLE_DELAY = 1
SCHEDD_INTERVAL = 1
SCHEDD_MIN_INTERVAL = 1
UPDATE_INTERVAL = 1
PERIODIC_EXPR_INTERVAL = 1
MachineMaxVacateTime = 5
KILLING_TIMEOUT = 5
# The 23.9 schedd crashes if a reused shadow's next job has a macro that fails to expand.
SHADOW_WORKLIFE = 0
MAX_JOBS_PER_OWNER = ${HTCONDOR_LAB_MAX_JOBS:-100000}
CONF
}

write_wrappers() {
  local tool
  for tool in "$dist"/usr/{bin,sbin}/condor_*; do
    printf '#!/bin/bash\n((EUID)) && exec %q "$@"\nexec %s"$@"\n' \
      "$tool" "$(printf '%q ' "${as_user[@]}" "$tool")" >"$dir/bin/${tool##*/}"
  done
  chmod +x "$dir"/bin/*
}

up() {
  if stopped; then
    install_dist
    mkdir -p "$dir/bin"
    install -d -o "$user" "$dir"/{run,log,spool,execute}
    write_config
    write_wrappers
    "$dir/bin/condor_master" -b -pidfile "$dir/run/master.pid"
  fi
  wait_for pool_ready
}

down() {
  running || return 0
  # The queue is on disk: without this, its jobs would run again at the next `up`.
  "$dir/bin/condor_rm" -all >/dev/null 2>&1 || true
  wait_for queue_empty || true
  kill -QUIT "$(<"$dir/run/master.pid")"
  wait_for stopped
}

case ${1:-} in
  up) up ;;
  down) down ;;
  env) printf "export CONDOR_CONFIG=%q\nexport PATH=%q:\"\$PATH\"\n" "$CONDOR_CONFIG" "$dir/bin" ;;
  *) die "usage: htcondor.sh up|down|env" ;;
esac
