# Trains a Connect Four player. Its checkpoints go to runs/checkpoints, where zoo.yaml and eval.yaml find them.
kind: job
command: [node, train.mjs]
