# Paused and continued as new during training, and approved once its notice is due.
kind: campaign
notify: [sh, gated.sh, '${event}']
steps:
  - name: tune
    spec:
      method: grid
      snapshot: false
      metric: { name: loss }
      parameters: { id: { values: [a, bb] } }
      command: [sh, gated.sh, '${params.id}']
  - name: train
    inputs: { id: tune.best.params.id }
    spec: { kind: job, command: [sh, gated.sh, train, '${inputs.id}'] }
  - name: never
    if: tune.best.value > 1
    spec: { kind: job, command: 'false' }
  - name: rate
    follows: train
    spec: { kind: eval, models: models/m1.txt, settle: 0, metric: loss, command: [sh, gated.sh, '${model_name}'] }
  - name: test
    approve: true
    inputs: { model: rate.best.path }
    spec: { kind: job, command: [sh, gated.sh, test, '${inputs.model}'] }
