program: train.py
method: grid
metric: { name: val_loss, goal: minimize }
parameters:
  batch: { values: [32, 512] }
