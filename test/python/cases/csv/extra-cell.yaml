command: [cp, extra-cell.csv, '${out}']
method: grid
metric: { name: val_loss, goal: minimize }
parameters:
  x: { value: 1 }
metrics_from: extra-cell.csv
