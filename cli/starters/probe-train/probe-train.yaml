# The longest training that fits the budget. The probe measures the speed, and training gets the schedule.
kind: probe-train
budget: 1m
schedule: { reserve: 10%, max_updates: 200 } # without max_updates, training fills the budget
probe:
  command: [python3, probe_train_demo.py, --updates=20]
train:
  command: [python3, probe_train_demo.py, '--updates=${max_updates}', '--warmup=${warmup_steps}']
