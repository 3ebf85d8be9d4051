program: train.py
method: grid
metric: { name: loss, goal: minimize }
parameters:
  lr: { values: [0.1, 0.2, 9] }
concurrency: 1
early_terminate: { type: asha, min_iter: 2 }
