# Stages, a fan-out with a limit, a retried job and a failed trial.
method: grid
concurrency: 2
metric: { name: loss }
parameters: { n: { values: [1, 2, 3] } }
early_terminate: { type: hyperband, min_iter: 5 }
stages:
  - { name: make, command: [touch, '${trial_dir}/a.case', '${trial_dir}/b.case'] }
  - { name: solve, for_each: '*.case', concurrency: 2, retries: 1, command: [sh, -c, '[ $LONGHAUL_ATTEMPT = 2 ]'] }
  - { name: score, command: [sh, -c, '[ ${params.n} != 2 ] && echo loss=${params.n}'] }
