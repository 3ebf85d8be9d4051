# Cancelled while a training and the zoo that follows it are live.
kind: campaign
steps:
  - name: train
    spec: { kind: job, command: [sh, gated.sh, train] }
  - name: rate
    follows: train
    spec: { kind: zoo, models: models/*.txt, settle: 0, concurrency: 2, match: { command: [sh, gated.sh, match] } }
