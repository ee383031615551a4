"""Keeping an intermediate's gradient with `retain_grad`.

A compiled graph is differentiated as one unit, so the tensors inside it have no autograd node of
their own on which a gradient could be kept. The break comes on looking the method up, with any
backend.
"""

import torch


@torch.compile(backend="eager")
def forward(x):
    hidden = x * 2
    hidden.retain_grad()
    return hidden, hidden.square().sum()


hidden, loss = forward(torch.ones(3, requires_grad=True))
loss.backward()
result = hidden.grad
