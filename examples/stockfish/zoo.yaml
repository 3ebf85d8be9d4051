# Rates Stockfish at several strengths. A "model" here is a file of UCI commands. It needs "apt install stockfish".
kind: zoo
models: levels/*.uci
settle: 0
match:
  command: [node, match.mjs, '${first}', '${second}', '${games}', '${seed}', '${out}']
  games: 5
pairing: minigo
max_games: 100
ratings: { anchor: depth-1 }
