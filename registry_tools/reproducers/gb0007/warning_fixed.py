# /// script
# [tool.regtool]
# changes = "The warning is no longer given."
# ///
"""Stop taking the path that warns.

The `warn` call can stay for other callers, since Dynamo traces only the branch that is taken.
"""

import warnings

import torch


@torch.compile(backend="eager")
def normalize(scores, dim=None):
    if dim is None:
        warnings.warn("leaving out dim is deprecated", FutureWarning)
        dim = -1
    return scores.softmax(dim)


result = normalize(torch.arange(3.0), dim=-1)
