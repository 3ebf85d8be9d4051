# Teaches a small network to tell two spirals apart. It needs only Python 3.
kind: campaign
steps:
  - name: tune
    spec: tune.yaml
  - name: train
    spec: train.yaml
    inputs: { lr: tune.best.params.lr, hidden: tune.best.params.hidden }
    if: tune.best.value < 0.65 # a coin's loss is 0.69
  - name: validate
    spec: validate.yaml
    follows: train
    inputs: { checkpoints: train.out }
  - name: test
    spec: test.yaml
    inputs: { model: validate.best.path }
    approve: true
