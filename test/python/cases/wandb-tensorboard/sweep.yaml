program: train.py
method: grid
metric: { name: val/loss, goal: minimize }
parameters:
  x: { value: 1 }
