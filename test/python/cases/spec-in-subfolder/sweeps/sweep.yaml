program: src/train.py
method: grid
metric: { name: loss, goal: minimize }
parameters:
  scale: { values: [1, 2] }
