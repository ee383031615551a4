"""`python FILE STYLE training`: two steps of a Lightning trainer on a compiled module."""

import sys

import lightning
import torch
import torchmetrics


class Classifier(lightning.LightningModule):
    def __init__(self, style):
        super().__init__()
        self.style = style
        self.automatic_optimization = style != "manual"
        self.layer = torch.nn.Linear(4, 3)
        self.accuracy = torchmetrics.Accuracy("multiclass", num_classes=3)

    def training_step(self, batch):
        x, y = batch
        logits = self.layer(x)
        loss = torch.nn.functional.cross_entropy(logits, y)
        if self.style == "log":
            self.log("loss", loss)
        elif self.style == "metrics":
            self.accuracy(logits, y)
        elif self.style == "manual":
            optimizer = self.optimizers()
            optimizer.zero_grad()
            self.manual_backward(loss)
            optimizer.step()
        return loss

    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), lr=0.1)


def main(style, mode):
    torch.manual_seed(0)
    data = torch.utils.data.TensorDataset(torch.randn(8, 4), torch.randint(3, (8,)))
    quiet = {"logger": False, "enable_checkpointing": False, "enable_progress_bar": False}
    trainer = lightning.Trainer(accelerator="cpu", max_steps=2, **quiet)
    model = torch.compile(Classifier(style), backend="eager")
    trainer.fit(model, torch.utils.data.DataLoader(data, batch_size=4))


if __name__ == "__main__":
    main(*sys.argv[1:])
