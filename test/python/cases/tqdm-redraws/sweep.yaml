program: train.py
method: grid
metric: { name: val_loss, goal: minimize }
parameters:
  batches: { values: [1, 2, 20] }
concurrency: 1
early_terminate: { type: asha, min_iter: 3, eta: 2 }
