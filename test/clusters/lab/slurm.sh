#!/usr/bin/env bash
# A real Slurm cluster of two nodes for tests, on loopback. Needs root and Debian's packages.
#
#   slurm.sh up && eval "$(slurm.sh env)" && sbatch --wrap hostname
#
# Settings, read by each `up` that has to start the controller:
#   SLURM_LAB_ACCOUNTING=1     also run slurmdbd and MariaDB, so that sacct works
#   SLURM_LAB_MIN_JOB_AGE=300  seconds a finished job stays visible to squeue
#   SLURM_LAB_ARRAY_SIZE=1001  the most tasks in an array
#   SLURM_LAB_PORT=16817       first of four consecutive ports
set -euo pipefail

dir=$(realpath -m "${LAB_DIR:-${TMPDIR:-/tmp}/cluster-lab}/slurm")
accounting=${SLURM_LAB_ACCOUNTING:-0}
port=${SLURM_LAB_PORT:-16817}
nodes=(node1 node2)
export SLURM_CONF=$dir/slurm.conf PATH=$PATH:/usr/sbin

die() { echo "slurm.sh: $*" >&2; exit 1; }

wait_for() {
  local deadline=$((SECONDS + 60))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || { echo "slurm.sh: timed out on '$*'; see $dir/log" >&2; return 1; }
    sleep 0.1
  done
}

# Compares the command line, so a stale pid file cannot name an unrelated process.
running() {
  local pid
  pid=$(cat "$dir/run/$1.pid" 2>/dev/null) && grep -qsa "${1%%-*}" "/proc/$pid/cmdline"
}
stopped() { ! running "$1"; }
nodes_ready() { [[ $(sinfo -hN -p main -o %t | grep -cxE 'idle|mix|alloc') == "${#nodes[@]}" ]]; }
queue_empty() { [[ -z $(squeue -h -o %i) ]]; }

install_packages() {
  local packages=(munge slurmctld slurmd slurm-client)
  [[ $accounting == 1 ]] && packages+=(slurmdbd mariadb-server-core mariadb-client-core)
  dpkg -s "${packages[@]}" >/dev/null 2>&1 && return
  apt-get -qq update
  DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 \
    install --no-install-recommends "${packages[@]}" >&2
}

# Slurm has no bind address: NoInAddrAny makes it listen on whatever the host name resolves to.
host_address() {
  local address
  address=$(getent ahostsv4 "$(hostname)" | awk 'NR == 1 { print $1 }') || true
  [[ $address == 127.* ]] || die "$(hostname) must resolve to loopback, not '$address'"
  echo "$address"
}

write_config() {
  local address=$1 host
  host=$(hostname -s)
  cat >"$SLURM_CONF" <<CONF
ClusterName=lab
SlurmctldHost=$host($address)
SlurmctldPort=$port
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
# A requeued job waits cred_expire + 1 seconds; the default is 120.
AuthInfo=socket=$dir/run/munge.sock,cred_expire=10
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool/%n
SlurmctldPidFile=$dir/run/slurmctld.pid
SlurmdPidFile=$dir/run/slurmd-%n.pid
SlurmctldLogFile=$dir/log/slurmctld.log
SlurmdLogFile=$dir/log/slurmd-%n.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0,bf_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
KillWait=5
MinJobAge=${SLURM_LAB_MIN_JOB_AGE:-300}
GresTypes=gpu
MaxArraySize=${SLURM_LAB_ARRAY_SIZE:-1001}
MaxJobCount=50000
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
NodeName=DEFAULT CPUs=16 RealMemory=64000 Gres=gpu:a100:4
NodeName=${nodes[0]} NodeHostname=$host NodeAddr=$address Port=$((port + 1))
NodeName=${nodes[1]} NodeHostname=$host NodeAddr=$address Port=$((port + 3))
PartitionName=main Nodes=ALL Default=YES MaxTime=UNLIMITED
PartitionName=short Nodes=ALL MaxTime=10
PartitionName=urgent Nodes=ALL PriorityTier=10
CONF
  # A typed GPU needs a device file, but any character device will do.
  for i in 0 1 2 3; do [[ -e $dir/dev/gpu$i ]] || ln -s /dev/null "$dir/dev/gpu$i"; done
  echo "Name=gpu Type=a100 File=$dir/dev/gpu[0-3]" >"$dir/gres.conf"

  [[ $accounting == 1 ]] || return 0
  cat >>"$SLURM_CONF" <<CONF
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=$address
AccountingStoragePort=$((port + 2))
AccountingStoragePass=$dir/run/munge.sock
AccountingStorageTRES=gres/gpu
AccountingStorageEnforce=limits,qos
CONF
  install -m 600 /dev/stdin "$dir/slurmdbd.conf" <<CONF
DbdHost=$host
DbdAddr=$address
DbdPort=$((port + 2))
CommunicationParameters=NoInAddrAny
SlurmUser=root
AuthInfo=socket=$dir/run/munge.sock
PidFile=$dir/run/slurmdbd.pid
LogFile=$dir/log/slurmdbd.log
StorageType=accounting_storage/mysql
StorageHost=localhost
StorageUser=root
CONF
}

start_accounting() {
  local socket=$dir/db/mysql.sock
  if stopped mariadbd; then
    install -d -m 700 "$dir/db"
    [[ -d $dir/db/mysql ]] || mariadb-install-db --no-defaults --datadir="$dir/db" \
      --skip-test-db >"$dir/log/mariadb.log" 2>&1
    setsid -f mariadbd --no-defaults --user=root --datadir="$dir/db" --skip-networking \
      --socket="$socket" --pid-file="$dir/run/mariadbd.pid" >>"$dir/log/mariadb.log" 2>&1
    wait_for mariadb --no-defaults --socket="$socket" -e 'select 1'
  fi
  running slurmdbd || MYSQL_UNIX_PORT=$socket slurmdbd
  wait_for sacctmgr -n list cluster
}

up() {
  ((EUID == 0)) || die "must run as root"
  local address
  address=$(host_address)
  install_packages
  mkdir -p "$dir"/{run,log,state,spool,dev}
  running slurmctld || write_config "$address"
  [[ -f $dir/munge.key ]] || mungekey --create --keyfile="$dir/munge.key"
  running munged || munged --key-file="$dir/munge.key" --socket="$dir/run/munge.sock" \
    --pid-file="$dir/run/munged.pid" --log-file="$dir/log/munged.log" --seed-file="$dir/munge.seed"
  if grep -q slurmdbd "$SLURM_CONF"; then start_accounting; fi
  running slurmctld || slurmctld
  for node in "${nodes[@]}"; do running "slurmd-$node" || slurmd -N "$node"; done
  wait_for nodes_ready
}

down() {
  # Job steps outlive slurmd and wait for the controller, so end them through it first.
  if running "slurmd-${nodes[0]}"; then
    running slurmctld || slurmctld || true
    squeue -h -o %F | sort -u | xargs -r scancel --quiet || true
    wait_for queue_empty || true
  fi
  for daemon in "${nodes[@]/#/slurmd-}" slurmctld slurmdbd mariadbd munged; do
    running "$daemon" || continue
    kill "$(<"$dir/run/$daemon.pid")"
    wait_for stopped "$daemon"
  done
}

case ${1:-} in
  install) install_packages ;;
  up) up ;;
  down) down ;;
  env) printf 'export SLURM_CONF=%q\n' "$SLURM_CONF" ;;
  *) die "usage: slurm.sh install|up|down|env" ;;
esac
