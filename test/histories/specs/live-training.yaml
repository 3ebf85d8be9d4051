# The probe has ended, and training is live.
kind: probe-train
budget: 1h
schedule: { max_updates: 10 }
probe: { command: [sh, gated.sh, a] }
train: { command: [sh, gated.sh, '${max_updates}'] }
