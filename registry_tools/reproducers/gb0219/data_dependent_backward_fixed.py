# /// script
# [tool.regtool]
# changes = "One NaN in the incoming gradient now makes every element of the gradient NaN."
# ///
"""Write the backward with operations of fixed shape.

Zeroing the unwanted elements gives the same sum as selecting them. It does not carry over
unchanged to a mean or a minimum.
"""

import torch


@torch.library.custom_op("demo::double", mutates_args=())
def double(x: torch.Tensor) -> torch.Tensor:
    return x * 2


def double_backward(ctx, grad):
    return grad * 2 / grad.clamp(min=0).sum()


double.register_fake(torch.empty_like)
double.register_autograd(double_backward)


@torch.compile(backend="aot_eager")
def loss(x):
    return double(x).sum()


weight = torch.ones(3, requires_grad=True)
loss(weight).backward()
result = weight.grad
