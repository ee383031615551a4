# /// script
# dependencies = ["torch>=2.12"]
# [tool.regtool]
# contrived = true
# ///
"""Indexing a gradient in `backward` after banning `__getitem__` there.

This is contrived. The list of banned operations is a private setting, and `__getitem__` is not on
it by default. Even then most subscripts skip the check: it runs only when the index is an attribute
that Dynamo has not resolved, such as `.real` of a number read from a tensor.
"""

import torch

torch._dynamo.config._autograd_backward_strict_mode_banned_ops.append("__getitem__")
torch._dynamo.config.capture_scalar_outputs = True


class ScaleByPeak(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        return x.clone()

    @staticmethod
    def backward(ctx, grad):
        peak = grad.argmax().item().real
        return grad / grad[peak]


@torch.compile(backend="eager")
def scale(x):
    return ScaleByPeak.apply(x)


x = torch.ones(3, requires_grad=True)
result = torch.autograd.grad(scale(x), x, torch.tensor([1.0, 4.0, 2.0]))
