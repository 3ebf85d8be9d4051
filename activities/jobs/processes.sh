# How the wrapper finds and signals all of a job's processes, in whatever group or session.

# A pid with its start time, since pids are reused. It fails for a process that has ended.
identify() {
  read -r stat <"/proc/$1/stat" || return
  set -- "${stat%% *}" ${stat##*) }
  identity="$1 ${21}" parent=$3
  [ "$2" != Z ]
}

# Sets `alive` to those of the claim's line of that name that still run.
recall() {
  alive= name=$1
  while IFS== read -r field identities; do
    [ "$field" != "$name" ] || for one in $identities; do
      if identify "${one%-*}" && [ "$identity" = "${one%-*} ${one#*-}" ]; then alive="$alive ${one%-*}"; fi
    done
  done <"$at.claim"
}

remember() {
  line=$1= && shift
  for pid; do if identify "$pid"; then line="$line $pid-${identity#* }"; fi; done
  echo "$line" >>"$at.claim"
}

# Orphans are known by a variable that they inherit, and those that have cleared it by their parents.
find_members() {
  members=' '
  found="$group $known $(LC_ALL=C grep -ls "LONGHAUL_JOB=$job" /proc/[0-9]*/environ)"
  while :; do
    parents=
    for pid in $found; do
      pid=${pid#/proc/} && pid=${pid%/*}
      case $members in *" $pid "*) continue ;; esac
      if identify "$pid"; then members="$members$pid " parents="$parents|$pid"; fi
    done
    [ -n "$parents" ] || break
    found=$(LC_ALL=C grep -lsE "^PPid:.(${parents#|})\$" /proc/[0-9]*/status)
  done
  [ "$members" != ' ' ]
}

# Starting grep would cost a brief job a tenth of its time. Its descendants can only have the pids given out since.
may_have_members() {
  read_clock
  read -r _ _ _ _ pid </proc/loadavg
  [ $((now - started_ms)) -lt 1000 ] && [ "$pid" -ge "$1" ] && [ $((pid - $1)) -lt 500 ] || return 0
  while [ "$pid" -gt "$1" ]; do
    # One that works in a job's folder is another wrapper's.
    [ ! -e "/proc/$pid/cwd" ] || [ -e "/proc/$pid/cwd/${at##*/}.sh" ] || return 0
    pid=$((pid - 1))
  done
  return 1
}

# A shell or a launcher only stands above the trainer, and a helper only beside it.
role_of() {
  set -f
  set -- $(tr '\0' ' ' <"/proc/$1/cmdline")
  set +f
  case ${1##*/} in
    sh | bash | dash | ash | zsh | ksh) role=shell ;;
    srun | timeout | uv | pixi | apptainer | Apptainer | starter* | appinit) role=launcher ;;
    wandb-* | gpu_stats | squashfuse* | fuse*) role=helper ;;
    *) role=program ;;
  esac
  [ "$role" != program ] || case " ${2##*/} ${3##*/} ${4-} " in
    *' torchrun '* | *' torch.distributed.'* | *' accelerate '* | *' accelerate.'* | ' deepspeed '* | *' deepspeed.launcher.'*) role=launcher ;;
  esac
}

catches() {
  case $2 in HUP) bit=0 ;; USR1) bit=9 ;; USR2) bit=11 ;; XFSZ) bit=24 ;; *) bit=14 ;; esac
  while read -r field mask; do
    [ "$field" != SigCgt: ] || return $((1 - (0x${mask#"${mask%???????}"} >> bit & 1)))
  done <"/proc/$1/status"
  return 1
}

# With a trap on EXIT, bash catches every fatal signal, XFSZ among them, only to die of it.
traps() {
  catches "$1" "$2" && { ! catches "$1" XFSZ || grep -qsE "trap .*$2" "/proc/$1/cmdline" "/proc/$1/fd/255"; }
}

# Sets `trainers` to the topmost programs that catch the signal. Their DataLoader workers would die of it in mid-save.
find_trainers() {
  catchers=' ' trainers=
  for pid in $programs; do if catches "$pid" "$1"; then catchers="$catchers$pid "; fi; done
  for pid in $catchers; do
    parent=$pid
    while identify "$parent"; do
      case $catchers in *" $parent "*) continue 2 ;; esac
      case $members in *" $parent "*) ;; *) break ;; esac
    done
    trainers="$trainers $pid"
  done
  [ -n "$trainers" ]
}

# Arguments: the signal, and `warning` if the job may go on to its end. Where no program catches it, all get it.
signal_job() {
  find_members
  programs= shells= signal=$1
  for member in $members; do
    role_of "$member"
    case $role in
      program) programs="$programs $member" ;;
      shell) if [ "$2" != warning ] || traps "$member" "$1"; then shells="$shells $member"; fi ;;
    esac
  done
  find_trainers "$1" || { find_trainers TERM && signal=TERM; } || shells= trainers=$members
  # The hook's mark names its writer. If that has gone, the job is now at other work.
  if read -r writer <"$at.finished" && ! identify "$writer"; then rm -f "$at.finished"; fi
  [ -n "$is_remote" ] || { remember members $members; remember signalled $shells $trainers; }
  [ -z "$shells" ] || kill "-$1" $shells
  kill "-$signal" $trainers
}

kill_job() {
  recall members
  known=$alive tries=600
  while find_members && [ $((tries -= 1)) -ge 0 ]; do
    kill -KILL $members
    sleep 0.05
  done
}
