import sys

import wandb

folds = [0.80, 0.82, 0.81] if "--model=steady" in sys.argv else [0.55, 0.95, 0.60]
for fold, accuracy in enumerate(folds):
    with wandb.init(name=f"fold-{fold}") as run:
        run.log({"val_acc": accuracy - 0.1})
        run.log({"val_acc": accuracy})
