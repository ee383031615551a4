# /// script
# [tool.regtool]
# changes = """The gradient lands in `probe.grad`, and not in `hidden.grad`. The input must have the
# shape of `probe`."""
# ///
"""Add a zero tensor to the intermediate, and read that tensor's gradient.

The gradient of an added term equals the gradient of the sum, and a leaf keeps its own without
being asked. It costs one more input, of the intermediate's shape.
"""

import torch


@torch.compile(backend="eager")
def forward(x, probe):
    hidden = x * 2 + probe
    return hidden, hidden.square().sum()


probe = torch.zeros(3, requires_grad=True)
hidden, loss = forward(torch.ones(3, requires_grad=True), probe)
loss.backward()
result = probe.grad
