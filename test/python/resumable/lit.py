import os
import signal
import sys

import lightning
import torch
from warn import out, take_step


class Model(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.line = torch.nn.Linear(1, 1)

    def training_step(self, batch):
        take_step(self.global_step + 1, self.global_rank)
        loss = self.line(batch).square().mean()
        self.log("loss", loss)
        return loss

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=0.1)


devices, own, checkpoint = int(sys.argv[1]) if sys.argv[1:] else 1, os.environ.get("OWN"), out / "own.ckpt"
nodes = int(os.environ.get("NNODES", 1)) if devices > 1 else 1
trainer = lightning.Trainer(
    accelerator="cpu",
    devices=devices,
    num_nodes=nodes,
    max_epochs=4,
    log_every_n_steps=1,
    default_root_dir=os.environ.get("ROOT", out),
)
if own:
    signal.signal(signal.SIGUSR1, lambda *_: setattr(trainer, "should_stop", own == "stop"))
loader = torch.utils.data.DataLoader(torch.ones(2 * devices * nodes, 1), num_workers=1)
if own == "stop":
    trainer.fit_loop.max_epochs, loader = 8, torch.utils.data.DataLoader(torch.ones(1, 1))
trainer.fit(Model(), loader, ckpt_path=checkpoint if checkpoint.exists() else None)
if own == "stop":
    trainer.save_checkpoint(checkpoint)
