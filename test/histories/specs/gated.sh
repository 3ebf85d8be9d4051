#!/bin/sh
# Notes its start in the ledger, and waits until a file lets it go on. The first attempt of "flaky" fails.
echo "$1" >>ledger
until [ -e open ] || [ -e "open-$1" ]; do [ -e ledger ] || exit 9; sleep 0.05; done
[ "$1:$LONGHAUL_ATTEMPT" != flaky:1 ] || exit 1
printf '{"result": 1}\n{"result": 0.5}\n' >"$LONGHAUL_OUT/games.jsonl"
echo "loss=${#1} seconds_per_update=1"
