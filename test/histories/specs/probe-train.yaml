kind: probe-train
budget: 1h
probe: { command: [echo, seconds_per_update=1] }
train: { command: [echo, '${max_updates}'] }
