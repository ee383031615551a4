# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# contrived = true
# ///
"""Hashing an object by a tensor's `data_ptr`.

Dynamo needs a key's hash while it traces, to know which dict entry is meant. A tensor's address
does not exist until the graph runs.
"""

import torch


class WeightKey:
    def __init__(self, weight):
        self.weight = weight

    def __hash__(self):
        return self.weight.data_ptr()


@torch.compile(backend="eager")
def norms(key):
    return {key: key.weight.norm()}


result = list(norms(WeightKey(torch.ones(3))).values())
