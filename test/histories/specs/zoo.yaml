# A model that crashes, an import, the gate and notices.
kind: zoo
models: models/*.txt
settle: 0
concurrency: 3
max_games: 24
import: games.csv
gate: { elo1: 400 }
notify: 'true'
match:
  games: 2
  env: { FIRST: '${first}', SECOND: '${second}' }
  command:
    - sh
    - -c
    - |
      a=$(cat "$FIRST") && b=$(cat "$SECOND") && [ $((a * b)) -gt 0 ] || exit 1
      printf '{"result": %s}\n' $((a > b)) $((a > b)) >"$LONGHAUL_OUT/games.jsonl"
