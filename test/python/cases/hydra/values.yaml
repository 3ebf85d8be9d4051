command: [python, train.py, 'hydra.run.dir=${out}', '${args_no_hyphens}']
method: grid
metric: { name: intact, goal: maximize }
parameters:
  value: { values: [null, 'q,k,v', 'two words', 'train[:10%]', 'small (v2)'] }
max_initial_failures: 0
