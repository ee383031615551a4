"""Segment images with a LightningModule that is compiled whole, and logs its Dice score."""

import lightning
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


class Segmenter(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.network = nn.Sequential(nn.Conv2d(1, 4, 3, padding=1), nn.ReLU(), nn.Conv2d(4, 1, 1))

    def training_step(self, batch):
        images, masks = batch
        loss = nn.functional.binary_cross_entropy_with_logits(self.network(images), masks)
        self.log("loss", loss)
        return loss

    def validation_step(self, batch):
        images, masks = batch
        found = self.network(images).sigmoid()
        self.log("dice", 2 * (found * masks).sum() / (found.sum() + masks.sum()))

    def configure_optimizers(self):
        return torch.optim.Adam(self.parameters())


lightning.seed_everything(0)
images = torch.randn(16, 1, 8, 8)
loader = DataLoader(TensorDataset(images, (images > 0).float()), batch_size=4)
trainer = lightning.Trainer(
    accelerator="cpu",
    max_epochs=2,
    precision="bf16-mixed",
    logger=False,
    enable_checkpointing=False,
    enable_progress_bar=False,
    enable_model_summary=False,
)
trainer.fit(torch.compile(Segmenter(), backend="eager"), loader, loader)
