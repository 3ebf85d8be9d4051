program: train.py
method: grid
metric: { name: acc.max, goal: maximize }
parameters:
  x: { value: 1 }
