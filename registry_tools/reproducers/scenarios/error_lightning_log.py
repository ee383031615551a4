# /// script
# requires-python = ">=3.11,<3.12"
# dependencies = ["torch>=2.13,<2.14"]
# [tool.regtool]
# outcome = "internal-error"
# ///
"""Calling `self.log` in a compiled LightningModule.

`log` inspects the signature of `training_step`, and Dynamo crashes on that of a bound method.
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
model.training_step = torch.compile(model.training_step, backend="eager")
result = model.training_step(torch.ones(3))
