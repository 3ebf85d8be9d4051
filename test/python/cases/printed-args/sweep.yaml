program: train.py
method: grid
metric: { name: f1, goal: maximize }
parameters:
  lr: { value: 0.01 }
