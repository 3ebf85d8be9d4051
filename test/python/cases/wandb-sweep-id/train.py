"""One script for single runs and for sweeps. It takes the sweep's values only when it is in one."""

import wandb

settings = {"width": 8}
with wandb.init() as run:
    if run.sweep_id:
        settings.update(run.config)
    run.log({"loss": 1 / settings["width"]})
