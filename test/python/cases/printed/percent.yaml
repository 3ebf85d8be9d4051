command: [cat, percent.txt]
method: grid
metric: { name: acc, goal: maximize }
parameters:
  x: { value: 1 }
