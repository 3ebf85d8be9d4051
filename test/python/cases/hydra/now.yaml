command: [python, train.py, 'hydra.run.dir=runs/${now:%H-%M-%S}', '${args_no_hyphens}']
method: grid
metric: { name: intact, goal: maximize }
parameters:
  value: { value: 1 }
