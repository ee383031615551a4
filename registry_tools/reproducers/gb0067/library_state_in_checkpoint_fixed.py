# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# changes = "The assignment is no longer repeated when the block is recomputed."
# ///
"""Turn on `skip_fwd_side_effects_in_bwd_under_checkpoint`.

The flag is global. Gradients can differ from eager's if the block depends on the assignment being
repeated, so compare them once.
"""

import torch
from torch import nn
from torch.utils.checkpoint import checkpoint

torch._dynamo.config.skip_fwd_side_effects_in_bwd_under_checkpoint = True


class Layer(nn.Module):  # the library's code
    def forward(self, x):
        self.last_input = x
        return x.sin()


layer = Layer()


@torch.compile(backend="eager")
def run(x):
    return checkpoint(layer, x, use_reentrant=False)


result = run(torch.ones(3, requires_grad=True))
