"""Score however many requests are waiting in a server's queue."""

import torch
from torch import nn

torch.manual_seed(0)
ranker = nn.Sequential(nn.Linear(20, 32), nn.GELU(), nn.Linear(32, 1)).eval()


@torch.compile(backend="eager")
def score(requests):
    return ranker(requests).sigmoid().flatten()


scores = []
with torch.inference_mode():
    for waiting in [4, 4, 7, 3, 1, 6, 2, 1, 8, 5, 1, 3]:
        queue = [torch.randn(20) for _ in range(waiting)]
        scores.extend(score(torch.stack(queue)).tolist())
print(sum(scores) / len(scores))
