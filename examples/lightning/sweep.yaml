# Needs lightning, hydra-core and tensorboard. The script knows nothing of Longhaul.
command: [python, train.py, '${args_no_hyphens}']
cwd: ${out} # each trial's logs and checkpoints stay in its own folder
method: grid
metric: { name: val_loss, goal: minimize }
parameters:
  lr: { values: [0.001, 0.02] }
  model:
    parameters:
      width: { values: [32] }
