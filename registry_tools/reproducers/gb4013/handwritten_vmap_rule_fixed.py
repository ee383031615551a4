# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Replace the method with `generate_vmap_rule = True`.

This works only where the function is made of PyTorch operations that `vmap` can batch.
"""

import torch


class Double(torch.autograd.Function):
    @staticmethod
    def forward(x):
        return x * 2

    @staticmethod
    def setup_context(ctx, inputs, output):
        pass

    generate_vmap_rule = True


@torch.compile(backend="eager")
def double_rows(x):
    return torch.vmap(Double.apply)(x)


result = double_rows(torch.ones(2, 3))
