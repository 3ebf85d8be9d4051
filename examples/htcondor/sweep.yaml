# Each trial trains, solves as many cases as training made, and scores the answers.
#   longhaul run examples/htcondor/sweep.yaml
method: grid
metric: { name: error, goal: minimize }
parameters:
  width: { values: [2, 3] }
backend:
  type: htcondor
resources: { cpus: 1, memory: 100MB }
stages:
  - name: train # A real one would add: resources: { gpus: 1 }
    command: [sh, stage.sh, train, '${trial_dir}', '${params.width}']
  - name: solve
    for_each: cases/*.txt
    command: [sh, stage.sh, solve, '${item}']
    retries: 1
  - name: score
    command: [sh, stage.sh, score, '${trial_dir}']
