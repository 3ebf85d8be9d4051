import os

import wandb

with wandb.init(sync_tensorboard=True):
    from torch.utils.tensorboard import SummaryWriter

    with SummaryWriter(os.path.join(os.environ["LONGHAUL_OUT"], "board")) as writer:
        for step, loss in enumerate((0.75, 0.25, 0.5)):
            writer.add_scalar("val/loss", loss, step)
