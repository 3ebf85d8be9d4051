"""An ordinary Lightning script with a Hydra config. It learns to tell two interleaved spirals apart."""

import hydra
import lightning as L
import torch
from lightning.pytorch.loggers import CSVLogger, TensorBoardLogger
from omegaconf import DictConfig
from torch import Tensor, nn
from torch.utils.data import DataLoader, TensorDataset


def spirals(count: int) -> TensorDataset:
    labels = torch.arange(count) % 2
    radius = torch.rand(count)
    angle = 6 * radius + torch.pi * labels + 0.2 * torch.randn(count)
    return TensorDataset(torch.stack([radius * angle.cos(), radius * angle.sin()], dim=1), labels)


class Classifier(L.LightningModule):
    def __init__(self, width: int, lr: float) -> None:
        super().__init__()
        self.save_hyperparameters()
        self.net = nn.Sequential(
            nn.Linear(2, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 2)
        )

    def training_step(self, batch: list[Tensor]) -> Tensor:
        points, labels = batch
        loss = nn.functional.cross_entropy(self.net(points), labels)
        self.log("train_loss", loss, prog_bar=True)
        return loss

    def validation_step(self, batch: list[Tensor]) -> None:
        points, labels = batch
        logits = self.net(points)
        self.log("val_loss", nn.functional.cross_entropy(logits, labels), prog_bar=True)
        self.log("val_acc", (logits.argmax(dim=1) == labels).float().mean())

    def configure_optimizers(self) -> torch.optim.Optimizer:
        return torch.optim.Adam(self.parameters(), lr=self.hparams["lr"])


@hydra.main(version_base=None, config_path=".", config_name="config")
def main(config: DictConfig) -> None:
    L.seed_everything(config.seed)
    loggers = [CSVLogger("logs", name="csv"), TensorBoardLogger("logs", name="board")]
    trainer = L.Trainer(max_epochs=config.epochs, logger=loggers, log_every_n_steps=8)
    train, val = DataLoader(spirals(1024), batch_size=32, shuffle=True), DataLoader(spirals(256), batch_size=256)
    trainer.fit(Classifier(config.model.width, config.lr), train, val)


if __name__ == "__main__":
    main()
