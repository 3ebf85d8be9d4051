command: [cp, tensor.csv, '${out}']
method: grid
metric: { name: val_loss, goal: minimize }
parameters:
  x: { value: 1 }
metrics_from: tensor.csv
