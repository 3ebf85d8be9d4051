# Scores each checkpoint once against a fixed opponent. Run it, or give it to "longhaul schedule".
kind: eval
models: runs/checkpoints/*.json
settle: 1s
command: [node, eval.mjs, '${model}']
