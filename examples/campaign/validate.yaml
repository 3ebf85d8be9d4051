kind: eval
inputs: { checkpoints: checkpoints }
models: '${inputs.checkpoints}/*.json'
settle: 1s
command: [python3, score.py, validation, '${model}']
metric: { name: loss, goal: minimize }
