command: [cp, -r, logs, '${out}']
method: grid
metric: { name: validation/epoch_loss, goal: minimize }
parameters:
  x: { value: 1 }
metrics_from: logs
