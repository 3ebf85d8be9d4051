command: [cat, keras.txt]
method: grid
metric: { name: val_loss, goal: minimize }
parameters:
  x: { value: 1 }
