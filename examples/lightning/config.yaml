seed: 0
epochs: 6
lr: 0.001
model:
  width: 16
