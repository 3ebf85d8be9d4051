program: train.py
method: grid
metric: { name: val_loss, goal: minimize }
parameters:
  x: { value: 1 }
