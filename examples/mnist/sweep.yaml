# Finds good settings for a small network that reads handwritten digits.
command: [node, train.mjs, '${args}']
resources: { cpus: 1 } # so that trials share this host's cores
method: auto
seed: 1
run_cap: 12
metric: { name: val_accuracy, goal: maximize }
parameters:
  lr: { distribution: log_uniform_values, min: 1e-4, max: 0.1 }
  hidden: { values: [8, 16, 32, 64] }
  dropout: { min: 0.0, max: 0.5 }
