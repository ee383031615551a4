# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Setting `ctx._materialize_non_diff_grads` in an `autograd.Function`.

This private flag makes autograd pass `None` instead of zeros for outputs marked as not
differentiable. Dynamo traces `backward` ahead of time and does not model the flag; the code runs in
eager.
"""

import torch


class ReluWithMask(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        mask = x > 0
        ctx.save_for_backward(mask)
        ctx.mark_non_differentiable(mask)
        ctx._materialize_non_diff_grads = False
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
