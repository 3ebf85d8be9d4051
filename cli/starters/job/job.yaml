# One durable command. Put your own here, and have it write its results in ${out}.
kind: job
command: [sh, -c, 'date >"$0/result.txt" && echo score=1', '${out}']
outputs: [result.txt]
timeout: 1h
# backend: { type: slurm, partition: gpu }
# resources: { gpus: 1, memory: 16GB, time: 2h }
# resumable: true # if the command goes on from its own checkpoint
