command: [cat, lightgbm.txt]
method: grid
metric: { name: "valid_0's l2", goal: minimize }
parameters:
  x: { value: 1 }
