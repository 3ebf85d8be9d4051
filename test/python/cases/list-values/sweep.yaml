command: [python, train.py, '${args_nargs}']
method: grid
metric: { name: total, goal: minimize }
parameters:
  widths: { values: [[64, 32], [128, 64, 32]] }
