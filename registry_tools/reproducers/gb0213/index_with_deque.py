# /// script
# [tool.regtool]
# contrived = true
# ///
"""Indexing a tensor with a `deque`.

Eager takes any sequence of integers as an index, but Dynamo has to write the index into the graph,
and has no form for a `deque`. The same id covers other operators with a tensor on one side and
such a container on the other.
"""

import collections

import torch


@torch.compile(backend="eager")
def recent_mean(rewards, recent):
    return rewards[recent].mean()


recent = collections.deque([0, 2], maxlen=4)
result = recent_mean(torch.arange(4.0), recent)
