# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Using `vmap` over an autograd function that has its own `vmap` method.

Dynamo batches a custom function by tracing its `forward`, which would bypass the rule that you
wrote, so it leaves the call to eager.
"""

import torch


class Double(torch.autograd.Function):
    @staticmethod
    def forward(x):
        return x * 2

    @staticmethod
    def setup_context(ctx, inputs, output):
        pass

    @staticmethod
    def vmap(info, in_dims, x):
        return x * 2, in_dims[0]


@torch.compile(backend="eager")
def double_rows(x):
    return torch.vmap(Double.apply)(x)


result = double_rows(torch.ones(2, 3))
