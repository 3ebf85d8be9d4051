command: [cat, output.txt]
method: grid
metric: { name: loss, goal: minimize }
parameters:
  x: { value: 1 }
