command: [cat, trainer-bare.txt]
method: grid
metric: { name: eval_loss, goal: minimize }
parameters:
  x: { value: 1 }
