"""Roll a forecaster forward, attending over a Python list of its earlier states."""

import torch
from torch import nn

torch.manual_seed(0)
query = nn.Linear(12, 12)
update = nn.Linear(24, 12)


@torch.compile(backend="eager")
def next_state(history):
    memory = torch.stack(history, dim=1)
    weights = (memory @ query(history[-1]).unsqueeze(-1)).softmax(dim=1)
    context = (weights * memory).sum(dim=1)
    return torch.tanh(update(torch.cat([history[-1], context], dim=-1)))


states = [torch.randn(4, 12)]
with torch.no_grad():
    for _ in range(14):
        states.append(next_state(states))
print(states[-1].mean().item())
