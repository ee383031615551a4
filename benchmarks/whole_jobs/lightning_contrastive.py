"""Learn embeddings with Lightning, and check each layer for NaN."""

import lightning
import torch
from torch import nn
from torch.utils.data import DataLoader


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(12, 12) for _ in range(4))

    def forward(self, views):
        for layer in self.layers:
            views = views + layer(views).relu()
            if torch.isnan(views).any():
                raise ValueError("The activations have diverged")
        return nn.functional.normalize(views, dim=-1)


class Contrastive(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.encoder = torch.compile(Encoder(), backend="aot_eager")

    def loss(self, batch):
        first, second = (self.encoder(batch + 0.1 * torch.randn_like(batch)) for _ in range(2))
        return nn.functional.cross_entropy(first @ second.T / 0.1, torch.arange(len(batch)))

    def training_step(self, batch):
        return self.loss(batch)

    def validation_step(self, batch):
        self.log("validation_loss", self.loss(batch))

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=0.01)


lightning.seed_everything(0)
trainer = lightning.Trainer(
    accelerator="cpu",
    max_epochs=2,
    precision="bf16-mixed",
    logger=False,
    enable_checkpointing=False,
    enable_progress_bar=False,
    enable_model_summary=False,
)
trainer.fit(Contrastive(), *(DataLoader(torch.randn(rows, 12), batch_size=8) for rows in (36, 16)))
