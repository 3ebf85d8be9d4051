# Rates the checkpoints as train.yaml saves them, and tells it which is the champion. It runs until it is stopped.
kind: zoo
models: runs/checkpoints/*.json
settle: 1s
match:
  command: [node, match.mjs, '${first}', '${second}', '${games}', '${seed}', '${out}']
  games: 50
concurrency: 2
gate: { file: runs/champion.txt }
notify: [sh, -c, 'echo "$LONGHAUL_MESSAGE" >>runs/notices.txt']
