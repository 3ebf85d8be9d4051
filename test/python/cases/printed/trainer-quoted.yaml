command: [cat, trainer-quoted.txt]
method: grid
metric: { name: eval_loss, goal: minimize }
parameters:
  x: { value: 1 }
