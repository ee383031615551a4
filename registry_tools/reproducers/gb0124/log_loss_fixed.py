"""Record the detached tensor, and convert it outside.

Each entry stays on its device until it is read, so read them in batches: one `tolist()` waits for
the GPU once. Without `detach()` each entry would keep its autograd graph alive.
"""

import torch

history = []


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    loss = (prediction - target).square().mean()
    history.append(loss.detach())
    return loss / 4  # four micro-batches to a step


loss = compute_loss(torch.ones(3), torch.zeros(3))
result = loss, torch.stack(history).tolist()
