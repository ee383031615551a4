# /// script
# [tool.regtool]
# example-of = ["named:repeat_interleave"]
# ///
"""Repeating elements by a tensor of counts.

The output of `repeat_interleave` is as long as the counts' sum, which Dynamo cannot compute
without the data. People meet it when they spread a value for each sequence or graph over its
tokens or nodes.
"""

import torch


@torch.compile(backend="eager")
def weigh_tokens(losses, weights, lengths):
    return losses * weights.repeat_interleave(lengths)


result = weigh_tokens(torch.ones(5), torch.tensor([0.5, 2.0]), torch.tensor([2, 3]))
