# Continued as new for its history's length, and again for more trials.
method: grid
concurrency: 2
metric: { name: loss }
command: [sh, gated.sh, '${params.id}', '${args_no_hyphens}']
parameters:
  id: { values: [a, b, c, d, e, f, g, h, ii, jjj, kkkk] }
  norm: { value: None }
run_cap: 10
