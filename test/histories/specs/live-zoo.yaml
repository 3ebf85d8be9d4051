# One pair has been taken in, and another is in play.
kind: zoo
models: models/*.txt
settle: 0
concurrency: 2
max_games: 12
gate: true
match: { games: 2, command: [sh, -c, 'exec sh gated.sh "$(echo "$0" | grep -o "pair-.*/[12]" | tr / -)"', '${out}'] }
