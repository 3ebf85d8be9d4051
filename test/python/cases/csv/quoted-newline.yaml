command: [cp, quoted-newline.csv, '${out}']
method: grid
metric: { name: val_loss, goal: minimize }
parameters:
  x: { value: 1 }
metrics_from: quoted-newline.csv
