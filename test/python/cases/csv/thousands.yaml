command: [cp, thousands.csv, '${out}']
method: grid
metric: { name: perplexity, goal: minimize }
parameters:
  x: { value: 1 }
metrics_from: thousands.csv
