program: train.py
method: grid
metric: { name: loss, goal: minimize }
parameters:
  x: { value: 1 }
