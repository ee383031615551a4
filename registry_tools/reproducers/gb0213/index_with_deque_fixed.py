"""Turn the indices into a tensor before the call.

The conversion runs at every call. `list(recent)` would also remove the break, but the indices
would be traced as Python numbers, and new ones would cause a recompile.
"""

import collections

import torch


@torch.compile(backend="eager")
def recent_mean(rewards, recent):
    return rewards[recent].mean()


recent = collections.deque([0, 2], maxlen=4)
result = recent_mean(torch.arange(4.0), torch.tensor(recent))
