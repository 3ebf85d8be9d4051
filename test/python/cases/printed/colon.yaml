command: [cat, colon.txt]
method: grid
metric: { name: val loss, goal: minimize }
parameters:
  x: { value: 1 }
