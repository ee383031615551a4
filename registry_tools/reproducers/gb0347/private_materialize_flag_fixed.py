"""Leave the flag alone, and ignore the extra gradient.

`backward` can no longer count on `None` for the mask, and in eager a tensor of zeros is allocated
for it.
"""

import torch


class ReluWithMask(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        mask = x > 0
        ctx.save_for_backward(mask)
        ctx.mark_non_differentiable(mask)
        return x * mask, mask

    @staticmethod
    def backward(ctx, grad, grad_mask):
        return grad * ctx.saved_tensors[0]


@torch.compile(backend="eager")
def activate(x):
    return ReluWithMask.apply(x)[0]


x = torch.tensor([-1.0, 2.0], requires_grad=True)
activate(x).sum().backward()
result = x.grad
