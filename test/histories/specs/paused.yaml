# Paused, with a result that came in meanwhile.
method: grid
concurrency: 1
metric: { name: loss }
command: [sh, gated.sh, '${params.id}', '${args_no_hyphens}']
parameters:
  id: { values: [a, bb, ccc] }
  norm: { value: None }
