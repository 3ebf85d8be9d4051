import importlib
import sys

import torch
from torch.utils.data import DataLoader

package, logging = (argument.split("=")[1] for argument in sorted(sys.argv[1:], reverse=True))
L = importlib.import_module(package)


class Steady(L.LightningModule):
    def __init__(self, floor):
        super().__init__()
        self.floor, self.weight = floor, torch.nn.Parameter(torch.zeros(1))

    def training_step(self, batch):
        return self.weight.square().sum()

    def validation_step(self, batch):
        self.log(
            "val_loss", 0.0 if self.trainer.sanity_checking else self.floor + 2.0 - self.current_epoch, batch_size=1
        )

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), 0.1)


for floor in (1, 2):
    loggers = [L.loggers.TensorBoardLogger("."), L.loggers.WandbLogger(), L.loggers.MLFlowLogger(save_dir="mlruns")]
    trainer = L.Trainer(max_epochs=3, logger=loggers if logging == "all" else False, enable_checkpointing=False)
    trainer.fit(Steady(floor), DataLoader([0, 1]), DataLoader([0]))
    trainer.validate(Steady(-5), DataLoader([0]))
