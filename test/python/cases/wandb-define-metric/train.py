import wandb

with wandb.init() as run:
    run.define_metric("acc", summary="max")
    for accuracy in (0.6, 0.9, 0.8):
        run.log({"acc": accuracy})
