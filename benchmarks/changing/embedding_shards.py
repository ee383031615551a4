"""Search shards of embeddings that were saved in three different precisions."""

import torch
import torch.nn.functional as F


@torch.compile(backend="eager")
def best_match(shard, query):
    similarity = F.normalize(shard, dim=-1) @ query.to(shard.dtype)
    return similarity.max()


torch.manual_seed(0)
precisions = [torch.float32, torch.float32, torch.bfloat16, torch.float64]
shards = [torch.randn(64, 16).to(dtype) for dtype in precisions]
total = 0.0
for _ in range(4):
    query = F.normalize(torch.randn(16), dim=0)
    total += max(best_match(shard, query).item() for shard in shards)
print(total)
