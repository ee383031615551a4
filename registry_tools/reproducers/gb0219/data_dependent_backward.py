# /// script
# dependencies = ["torch>=2.9"]
# ///
"""A custom operator whose backward has a data-dependent shape.

Dynamo sees only the forward and accepts it. The backend (`aot_eager` here) then traces the
backward on fake tensors, where it cannot tell how many elements a mask selects.
"""

import torch


@torch.library.custom_op("demo::double", mutates_args=())
def double(x: torch.Tensor) -> torch.Tensor:
    return x * 2


def double_backward(ctx, grad):
    return grad * 2 / grad[grad > 0].sum()


double.register_fake(torch.empty_like)
double.register_autograd(double_backward)


@torch.compile(backend="aot_eager")
def loss(x):
    return double(x).sum()


weight = torch.ones(3, requires_grad=True)
loss(weight).backward()
result = weight.grad
