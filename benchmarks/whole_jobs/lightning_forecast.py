"""Forecast a series with Lightning, fading a residual branch in over the first steps."""

import lightning
import torch
from torch import nn
from torch.utils.data import DataLoader


class Forecaster(nn.Module):
    def __init__(self):
        super().__init__()
        self.trend = nn.Linear(12, 4)
        self.season = nn.Sequential(nn.Linear(12, 32), nn.GELU(), nn.Dropout(), nn.Linear(32, 4))
        self.updates = 0

    def forward(self, history):
        level = history.mean(-1, keepdim=True)
        fade = min(1.0, self.updates / 100)
        return level + self.trend(history - level) + fade * self.season(history - level)


class Forecasting(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.network = Forecaster()
        self.network.compile(backend="aot_eager")

    def training_step(self, windows):
        self.network.updates = self.global_step
        return nn.functional.mse_loss(self.network(windows[:, :12]), windows[:, 12:])

    def validation_step(self, windows):
        self.log("error", (self.network(windows[:, :12]) - windows[:, 12:]).abs().mean())

    def configure_optimizers(self):
        return torch.optim.Adam(self.parameters())


lightning.seed_everything(0)
windows = torch.arange(111.0).sin().unfold(0, 16, 1)
trainer = lightning.Trainer(
    accelerator="cpu",
    max_epochs=2,
    precision="bf16-mixed",
    logger=False,
    enable_checkpointing=False,
    enable_progress_bar=False,
    enable_model_summary=False,
)
trainer.fit(Forecasting(), *(DataLoader(part, batch_size=8) for part in windows.split(80)))
