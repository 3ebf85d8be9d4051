"""Its first start stands for a spot machine that is taken away: the script asks W&B to requeue it, and exits."""

import pathlib
import sys

import wandb

run = wandb.init()
checkpoint = pathlib.Path("epoch-1.pt")
if not checkpoint.exists():
    run.log({"loss": 0.9})
    checkpoint.touch()
    run.mark_preempting()
    sys.exit(1)
run.log({"loss": 0.2})
