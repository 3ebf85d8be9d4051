program: train.py
method: grid
metric: { name: val_acc, goal: maximize }
parameters:
  model: { values: [steady, lucky] }
