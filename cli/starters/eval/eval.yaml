# Evaluates each model once. "longhaul schedule eval.yaml --every 1h" keeps up with new ones.
kind: eval
models: 'eval_models/*.txt'
settle: 1s
command: [python3, eval_demo.py, '${model}']
