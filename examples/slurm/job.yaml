# A job that needs more time than one allocation gives. Each allocation counts for ten seconds.
#   longhaul run examples/slurm/job.yaml --set backend.partition=NAME
kind: job
command: [sh, count.sh, 25]
backend:
  type: slurm
resources: { cpus: 1, memory: 100MB, time: 1m }
resumable: { signal: USR1, before: 50s }
outputs: [checkpoint]
