# A hyperparameter sweep. Each trial runs the command with --lr=... and --layers=...
command: [python3, sweep_demo.py, '${args}']
method: auto # or grid, random, sobol, bayes, tpe
run_cap: 12
concurrency: 2
metric: { name: loss, goal: minimize }
parameters:
  lr: { distribution: log_uniform_values, min: 1e-5, max: 0.1 }
  layers: { values: [2, 4, 8] }
# backend: { type: slurm, partition: gpu }
# resources: { gpus: 1, memory: 16GB, time: 2h }
