command: [python3, train.py, '${args}', --epochs=40]
method: bayes
seed: 1
run_cap: 16
concurrency: 2
metric: { name: val_loss, goal: minimize }
parameters:
  lr: { distribution: log_uniform_values, min: 1e-4, max: 1 }
  hidden: { values: [8, 24, 48] }
