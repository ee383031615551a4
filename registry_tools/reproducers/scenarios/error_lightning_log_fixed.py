# /// script
# dependencies = ["torch>=2.13,<2.14"]
# ///
"""Compile only the network, or set `Model.log = torch.compiler.disable(Model.log)`.

With the first, the rest of the step runs uncompiled. With the second, it stays compiled, and has a
graph break at each `self.log`.
"""

import inspect

import torch
from torch import nn


class LightningModule(nn.Module):  # the library's code
    def log(self, name, value):
        if "dataloader_iter" not in inspect.getfullargspec(self.training_step).args:
            self.logged = {name: value.detach()}


class Model(LightningModule):
    def __init__(self):
        super().__init__()
        self.net = nn.Linear(3, 1)

    def training_step(self, batch):
        loss = self.net(batch).square().mean()
        self.log("loss", loss)
        return loss


model = Model()
model.net = torch.compile(model.net, backend="eager")
result = model.training_step(torch.ones(3))
