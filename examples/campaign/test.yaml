kind: job
inputs: { model: checkpoints/epoch-600.json }
command: [python3, score.py, test, '${inputs.model}']
