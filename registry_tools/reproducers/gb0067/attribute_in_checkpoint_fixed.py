# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# changes = "The assignment is no longer repeated when the block is recomputed."
# ///
"""Turn on `skip_fwd_side_effects_in_bwd_under_checkpoint`.

The assignment then happens in the forward pass only, not again at recomputation. The flag is
global, and results can differ from eager if the block depends on the change being repeated; in
your own code, return the value instead.
"""

import torch
from torch import nn
from torch.utils.checkpoint import checkpoint

torch._dynamo.config.skip_fwd_side_effects_in_bwd_under_checkpoint = True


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
