program: train.py
method: grid
metric: { name: test_acc, goal: maximize }
parameters:
  depth: { values: [8, 2] }
