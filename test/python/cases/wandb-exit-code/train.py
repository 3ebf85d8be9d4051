"""The large batch runs out of memory after one epoch. The script catches that, and tells W&B that the run failed."""

import wandb

run = wandb.init()
try:
    run.log({"val_loss": 0.3 if run.config.batch == 512 else 0.6})
    if run.config.batch == 512:
        raise MemoryError
    run.log({"val_loss": 0.4})
except MemoryError:
    run.finish(exit_code=1)
else:
    run.finish()
