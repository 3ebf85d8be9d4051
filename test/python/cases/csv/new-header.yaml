command: [cp, new-header.csv, '${out}']
method: grid
metric: { name: val_loss, goal: minimize }
parameters:
  x: { value: 1 }
metrics_from: new-header.csv
