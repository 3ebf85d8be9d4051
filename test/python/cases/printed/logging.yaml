command: [cat, logging.txt]
method: grid
metric: { name: accuracy, goal: maximize }
parameters:
  x: { value: 1 }
