# Tunes, trains the winner, scores its checkpoints as they appear, and tests the best one.
# Each spec may also be a file of its own, as in "spec: sweep.yaml".
kind: campaign
steps:
  - name: tune
    spec:
      command: [python3, campaign_demo.py, train, '${args}']
      method: bayes
      run_cap: 6
      concurrency: 2
      metric: { name: loss, goal: minimize }
      parameters:
        lr: { distribution: log_uniform_values, min: 1e-3, max: 0.3 }

  - name: train
    inputs: { lr: tune.best.params.lr }
    spec:
      kind: job
      command: [python3, campaign_demo.py, train, '--lr=${inputs.lr}', --epochs=20, '--save=${out}']

  - name: validate
    follows: train
    inputs: { dir: train.out }
    spec:
      kind: eval
      models: '${inputs.dir}/*.txt'
      command: [python3, campaign_demo.py, score, '--model=${model}']
      metric: { name: loss, goal: minimize }

  - name: test
    inputs: { model: validate.best.path }
    # approve: true # wait for "longhaul approve NAME test"
    spec:
      kind: job
      command: [python3, campaign_demo.py, score, '--model=${inputs.model}']
