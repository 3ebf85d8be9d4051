# The longest training that fits in 30 seconds, from exactly the files that were pinned.
#   longhaul pin budget.yaml && longhaul run budget.yaml && longhaul verify mnist-budget
kind: probe-train
budget: 30s
pin: [network.mjs, train-to-schedule.mjs]
notes: { test_evaluated: false }
schedule: { reserve: 10%, warmup_fraction: 0.05, validations: 5, min_updates: 50 }
probe:
  command: [node, train-to-schedule.mjs, --seconds=2]
train:
  command:
    - node
    - train-to-schedule.mjs
    - --updates=${max_updates}
    - --warmup=${warmup_steps}
    - --validate-every=${validation_every_steps}
    - --save=${out}/model.json
  outputs: [model.json]
