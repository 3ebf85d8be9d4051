# In the middle of a Schedule's tick.
kind: eval
models: models/*.txt
settle: 0
concurrency: 1
command: [sh, gated.sh, '${model_name}']
