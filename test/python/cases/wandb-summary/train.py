import wandb

with wandb.init() as run:
    for loss in (0.9, 0.2, 0.6):  # on a small sample
        run.log({"val_loss": loss})
    run.summary["val_loss"] = 0.45  # on the whole set
