#!/bin/sh
# Stands in for a training script: it takes a step a second, saves when it is warned, and goes on from what it saved.
checkpoint=$LONGHAUL_OUT/checkpoint
trap 'warned=yes' USR1 TERM

step=$(cat "$checkpoint" 2>/dev/null || echo 0)
while [ "$step" -lt "$1" ] && [ -z "$warned" ]; do
  sleep 1
  step=$((step + 1))
  echo "step=$step allocation=$LONGHAUL_ATTEMPT"
done
echo "$step" >"$checkpoint"
