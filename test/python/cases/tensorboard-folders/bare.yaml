command: [cp, -r, logs, '${out}']
method: grid
metric: { name: epoch_loss, goal: minimize }
parameters:
  x: { value: 1 }
metrics_from: logs
