# One trial has finished, two are live and one is to come.
method: grid
concurrency: 2
metric: { name: loss }
command: [sh, gated.sh, '${params.id}', '${args_no_hyphens}']
parameters:
  id: { values: [a, bb, ccc, dddd] }
  norm: { value: None }
