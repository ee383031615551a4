# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Naming a leaf made inside the function in `backward(inputs=...)`.

With `trace_autograd_ops` on, Dynamo accepts in `inputs` only tensors that came from outside the
compiled function. People meet this when they take the gradient of a detached copy, as for a
saliency map.
"""

import torch

torch._dynamo.config.trace_autograd_ops = True


@torch.compile(backend="eager")
def saliency(x):
    probe = x.detach().requires_grad_()
    probe.square().sum().backward(inputs=[probe])
    return probe.grad


result = saliency(torch.ones(3))
