command: [cat, output.txt]
method: grid
metric: { name: val loss, goal: minimize }
parameters:
  x: { value: 1 }
