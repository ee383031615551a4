# /// script
# [tool.regtool]
# compiles = 4
# example-of = ["changed:length changed:grows !changed:shared"]
# ///
"""A list that grows.

Each item is an input of the graph, so a length is never dynamic.
"""

import torch


@torch.compile(backend="eager")
def recall(history):
    return torch.stack(history).mean(0)


history = [torch.zeros(3), torch.ones(3)]
for _ in range(4):
    history.append(recall(history))
result = history
