program: train.py
method: grid
metric: { name: loss, goal: minimize }
parameters:
  width: { values: [16, 64] }
