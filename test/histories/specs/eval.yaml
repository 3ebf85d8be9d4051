# Files that have yet to settle, more models than slots, and one that fails.
kind: eval
models: models/*.txt
settle: 1s
concurrency: 2
command: [grep, -v, '^0', '${model}']
