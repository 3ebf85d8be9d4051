# A rated league of checkpoints. Models that appear while it runs join it.
kind: zoo
models: 'zoo_models/*.txt'
settle: 1s
match:
  command: [python3, zoo_demo.py, '${first}', '${second}', '${games}', '${out}']
  games: 20
concurrency: 2
max_games: 240 # without this, it runs until it is stopped
