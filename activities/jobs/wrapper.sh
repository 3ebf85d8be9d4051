# What follows is the same in every job. It needs only a POSIX shell and busybox's tools.
case :$PATH: in *:/bin:* | *:/usr/bin:*) ;; *) PATH=$PATH:/usr/bin:/bin ;; esac

# Reading the uptime starts no process, which counts for a short job.
read_clock() {
  read -r uptime _ </proc/uptime
  uptime_ms=$((${uptime%.*} * 1000 + 1${uptime#*.}0 - 1000))
  if [ -z "$booted_ms" ]; then
    now=$(date +%s%3N)
    # Where date has no milliseconds, rounding up never overruns a deadline.
    case $now in *[!0-9]* | ?????????? | ???????????) now=$(date +%s)999 ;; esac
    booted_ms=$((now - uptime_ms))
  fi
  now=$((booted_ms + uptime_ms))
}

sleep_ms() {
  [ "$1" -gt 0 ] || return 0
  fraction=$(($1 % 1000 + 1000))
  sleep "$(($1 / 1000)).${fraction#1}"
}

# Loading a locale would take a tenth of its time.
flush() { LC_ALL=C sync "$@" 2>/dev/null; }

interpreter() { if command -v python >/dev/null; then echo python; else echo python3; fi; }

# The first reason to end the command is the one that counts.
note_why() {
  why=${why:-$1}
  set -C
  printf '%s\n' "$1" 2>/dev/null >"$at.why"
  set +C
}

read_why() { [ ! -s "$at.why" ] || read -r why <"$at.why"; }

# Arguments: why, delay, signal, time from that signal to KILL. It is detached, so it outlives even this wrapper.
start_timer() {
  start_detached timer "$group" "$@" "$job"
}

start_detached() {
  (trap '' TERM HUP INT USR1 USR2 && exec setsid sh "$at.sh" "$@") >/dev/null 2>&1 3>&- &
  timers="$timers $!"
  identify $! 2>/dev/null
  timer_identities=$timer_identities$identity,
}

run_timer() {
  group=$1 job=$6 known= kind= is_remote=
  # The command's pid may be another's by the time that this wakes.
  identify "$group" && leader=$identity
  sleep_ms "$3" || exit
  identify "$group" && [ "$identity" = "$leader" ] || group=
  note_why "$2"
  case $resumable:$2:$4 in yes:wall-limit:"$warning" | yes:signal:"$warning") kind=warning ;; esac
  [ -n "$srun" ] || signal_job "$4" "$kind"
  # srun would answer TERM by killing its tasks outright, and scancel signals every process.
  [ "${nodes:-1}" -eq 1 ] ||
    srun $beside --nodes="$nodes" --ntasks="$nodes" --ntasks-per-node=1 sh "$script" signal "$job" "$4" "$kind" ||
    scancel "--signal=$4" "$SLURM_JOB_ID"
  group=
  sleep_ms "$5" && kill_job
}

# Slurm opens a pre-emption's grace time with TERM to the job's steps alone, so one step stands by for it.
run_sentinel() {
  # Before 22.05, such a step would keep the job's own from starting.
  case $(srun --version) in *" "1* | *" "2[01].*) exit ;; esac
  srun $beside --nodes=1 --ntasks=1 --job-name=longhaul sh -c 'trap "exit 99" TERM; sleep 31622400 & wait'
  [ $? -ne 99 ] || kill -TERM "$1"
}

on_signal() {
  interrupted=yes
  note_why "$1"
  [ -n "$group" ] && [ "$forwarded" != "$2" ] || return 0
  forwarded=$2
  start_timer "$1" 0 "$2" "$3"
}

# A resumable job takes a first TERM from outside, as on pre-emption, for its warning.
on_term() {
  read_why
  if [ -n "$resumable" ] && [ -z "$why" ]; then on_signal signal "$warning" "$saving_ms"; else on_signal signal TERM "$grace_ms"; fi
}

claim() {
  read_clock
  started_ms=$now queued_ms=$((now > ${1:-now} ? now - ${1:-now} : 0))
  read -r host </proc/sys/kernel/hostname
  read -r boot </proc/sys/kernel/random/boot_id
  identify $$
  job=$$-${identity#* }:
  set -C
  printf 'host=%s\nboot=%s\nwrapper=%s\nscheduler_id=%s\nstarted_ms=%s\nqueued_ms=%s\n' \
    "$host" "$boot" "$identity" "$2" "$now" "$queued_ms" >"$at.claim" || {
    echo "longhaul: $at is taken or cannot be claimed, so this copy runs nothing" >&2
    exit 75
  }
  set +C
}

# torchrun takes its defaults from the PET_ variables.
join_nodes() {
  export NNODES="$nodes" NODE_RANK="${SLURM_NODEID:-0}"
  export PET_NNODES="$NNODES" PET_NODE_RANK="$NODE_RANK" PET_MASTER_ADDR="$MASTER_ADDR" PET_MASTER_PORT="$MASTER_PORT"
  # A file on a shared file system can have only one appender.
  [ "$NODE_RANK" -eq 0 ] || export LONGHAUL_METRICS=/dev/null
}

restore_path() {
  # A login shell starts PATH afresh.
  [ "$PATH" = "$LONGHAUL_PATH" ] || PATH=$LONGHAUL_PATH:$PATH
}

start_command() {
  # Only waiting in a scheduler's queue moves a budget's deadline.
  budget_ms=${deadline_ms:+$((deadline_ms + queued_ms - now))}
  soonest=
  for limit in $timeout_ms $wall_ms $budget_ms; do [ "$limit" -gt "${soonest:-$limit}" ] || soonest=$limit; done
  [ -z "$soonest" ] || export LONGHAUL_DEADLINE=$(((now + soonest) / 1000))

  [ -z "$nodes" ] || export MASTER_ADDR="$host" MASTER_PORT=$((20000 + ${SLURM_JOB_ID:-$$} % 10000))
  LONGHAUL_JOB=$job LONGHAUL_PATH=$PATH setsid $shell "$0" command </dev/null 3>&- &
  group=$!
  [ -z "$timeout_ms" ] || start_timer timeout "$timeout_ms" TERM "$grace_ms"
  [ -z "$wall_ms" ] || start_timer wall-limit $((wall_ms - warning_ms)) "$warning" $((warning_ms > 0 ? warning_ms : grace_ms))
  [ -z "$budget_ms" ] || start_timer budget $((budget_ms - budget_warning_ms)) TERM "$budget_warning_ms"
  [ -z "$resumable" ] || [ -z "$slurm" ] || start_detached sentinel $$
  [ -z "$why" ] || on_signal "$why" TERM "$grace_ms"
  [ -z "$timers" ] || echo "timers=$timer_identities" >>"$at.claim"
}

wait_for_command() {
  # A trapped signal ends `wait` early, with a status that is not the command's.
  while interrupted= && wait "$group"; code=$?; [ -n "$interrupted" ] && [ "$code" -gt 128 ]; do
    kill -0 "$group" 2>/dev/null || {
      wait "$group"
      again=$?
      [ "$again" -eq 127 ] || code=$again
      break
    }
  done
  # A scheduler may signal the command before it signals us, and the command may answer with a clean exit.
  [ "$code" -ne 0 ] || sleep_ms "$settle_ms"
  read_why
  # A script that says so has come to its end, although it was warned.
  case $code:$why in 0:wall-limit | 0:signal) [ ! -e "$at.finished" ] || why= ;; esac
  ended_why=$why
}

# Arguments: the most milliseconds, and a command that succeeds while there is more to wait for.
wait_while() {
  read_clock
  until_ms=$((now + $1)) && shift
  while "$@" && [ "$now" -lt "$until_ms" ]; do sleep 0.05; read_clock; done
}

is_any_saving() { recall signalled && [ -n "$alive" ]; }

end_leftovers() {
  # After a signal, a child may still be saving a checkpoint although its shell has gone.
  [ -z "$ended_why" ] || wait_while "$saving_ms" is_any_saving
  [ -z "$ended_why" ] || recall members
  left=$group group= known=$alive
  if { may_have_members "$left" && find_members; } || kill -0 "-$left"; then
    remember members $members
    known=$members
    kill -TERM $members "-$left"
    wait_while "$grace_ms" find_members
    kill -KILL "-$left"
    kill_job
  fi
  for timer in $timers; do kill -KILL "$timer" "-$timer"; done
} 2>/dev/null

record_exit() {
  flush_results
  read_clock
  # On a full disk, try until there is room. The last line tells a whole record from a torn one.
  until printf 'code=%s\nwhy=%s\nended_ms=%s\ncomplete=yes\n' "$code" "$ended_why" "$now" >"$at.exit"; do
    [ -e "$at.claim" ] || exit "$code"
    sleep 1
  done 2>/dev/null
  flush "$at.exit" "${at%/*}"
  [ -z "$copy_log" ] || cat "$at.log" >&3
  exit "$code"
}

beside='--overlap --quiet --gres=none --cpus-per-task=1 --immediate=20'

case ${1-} in
  timer)
    shift
    script=$at.sh at=./${at##*/}
    run_timer "$@"
    ;;
  sentinel) run_sentinel "$2" ;;
  signal)
    group= known= job=$2${srun:+$SLURM_NODEID:} is_remote=yes
    [ "$srun$SLURM_NODEID" = 0 ] || signal_job "$3" "${4-}"
    exit 0
    ;;
  inside) run_program ;;
  command)
    shift
    identify $$
    echo "command=$identity" >>"$at.claim" || exit 75
    flush "$at.claim" "${at%/*}"
    [ ! -e "$at.why" ] || exit 75
    restore_path
    [ -z "$srun" ] || exec srun --nodes="$nodes" --ntasks="$nodes" --ntasks-per-node=1 --export=ALL \
      ${SLURM_CPUS_PER_TASK:+"--cpus-per-task=$SLURM_CPUS_PER_TASK"} --kill-on-bad-exit=1 $shell "$0" node
    unset LONGHAUL_PATH
    run_command
    ;;
  node)
    LONGHAUL_JOB=$LONGHAUL_JOB${SLURM_NODEID:-0}:
    restore_path
    unset LONGHAUL_PATH
    run_command
    ;;
  *)
    # A scheduler passes the time of submission and its own id for the job, and a worker the time of its host's boot.
    booted_ms=${4-} why= group= timers= timer_identities= forwarded= code=75
    saving_ms=$((warning_ms > grace_ms ? warning_ms : grace_ms)) alive=
    trap on_term TERM HUP INT
    trap 'on_signal wall-limit "$warning" "$saving_ms"' USR1 USR2
    claim "${2-}" "${3-}"
    # From within the folder, records follow it if it is moved, and never reach another run that takes its path.
    cd "${at%/*}" && at=./${at##*/}
    [ -z "$srun" ] || export LONGHAUL_SLURM_JOB="$3"
    exec 3>&1 >>"$at.log" 2>&1
    [ -z "$start_by_ms" ] || [ "$now" -le $((start_by_ms + queued_ms)) ] || note_why late
    read_why
    ended_why=$why
    if [ -z "$why" ]; then
      start_command
      wait_for_command
      end_leftovers
    fi
    record_exit
    ;;
esac
