# Cancelled in its second trial.
method: grid
concurrency: 1
metric: { name: loss }
command: [sh, gated.sh, '${params.id}', '${args_no_hyphens}']
parameters:
  id: { values: [a, bb, ccc] }
  norm: { value: None }
