kind: job
inputs: { lr: 0.01, hidden: 24 }
command: [python3, train.py, '--lr=${inputs.lr}', '--hidden=${inputs.hidden}', --epochs=600, '--save=${out}']
