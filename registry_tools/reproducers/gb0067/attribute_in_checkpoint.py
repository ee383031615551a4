# /// script
# [tool.regtool]
# example-of = ["word:self !call:append"]
# ///
"""Storing an auxiliary loss on a module that is checkpointed.

Setting an attribute changes an object from outside the checkpoint's subgraph, which Dynamo does
not allow. Models in `transformers` can meet this id under gradient checkpointing, through state of
their own.
"""

import torch
from torch import nn
from torch.utils.checkpoint import checkpoint


class Router(nn.Module):
    def forward(self, x):
        weights = x.softmax(-1)
        self.balance_loss = weights.square().sum()
        return weights * x


router = Router()


@torch.compile(backend="eager")
def compute_loss(x):
    return checkpoint(router, x, use_reentrant=False).sum() + router.balance_loss


result = compute_loss(torch.arange(3.0, requires_grad=True))
