# Ended with a failed trial, whose retry is live.
method: grid
concurrency: 2
metric: { name: loss }
command: [sh, gated.sh, '${params.id}', '${args_no_hyphens}']
parameters:
  id: { values: [a, flaky] }
  norm: { value: None }
