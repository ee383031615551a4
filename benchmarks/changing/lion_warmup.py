"""Train with a compiled Lion update whose learning rate warms up linearly."""

import torch
import torch.nn.functional as F
from torch import nn


@torch.compile(backend="eager")
def lion_step(params, grads, momenta, *, lr):
    for param, grad, momentum in zip(params, grads, momenta, strict=True):
        param.sub_(lr * torch.sign(0.9 * momentum + 0.1 * grad))
        momentum.lerp_(grad, 0.01)


def get_lr(step, peak=3e-3, warmup=12):
    return peak * min(1.0, (step + 1) / warmup)


torch.manual_seed(0)
model = nn.Sequential(nn.Linear(10, 20), nn.ReLU(), nn.Linear(20, 3))
params = list(model.parameters())
momenta = [torch.zeros_like(p) for p in params]
for step in range(18):
    loss = F.cross_entropy(model(torch.randn(8, 10)), torch.randint(3, (8,)))
    grads = torch.autograd.grad(loss, params)
    with torch.no_grad():
        lion_step(params, grads, momenta, lr=get_lr(step))
print(loss.item())
