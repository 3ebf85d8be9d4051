#!/bin/sh
# Stands in for three programs. Together they estimate pi by the midpoint rule, a strip a case.
set -eu
case $1 in
  train)
    mkdir -p "$2/cases"
    for strip in $(seq "$3"); do echo "$strip $3" >"$2/cases/$strip.txt"; done
    ;;
  solve) awk '{ x = ($1 - 0.5) / $2; print 4 / (1 + x * x) / $2 }' "$2" >"$2.answer" ;;
  score) awk '{ sum += $1 } END { print "error=" sum - atan2(0, -1) }' "$2"/cases/*.answer ;;
esac
