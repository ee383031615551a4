"""Test for `None` first.

The test is settled while tracing, so it causes no break; calls with and without a mask are
compiled separately.
"""

import torch


@torch.compile(backend="eager")
def attend(scores, mask=None):
    if mask is not None:
        scores = scores + mask
    return scores.softmax(-1)


result = attend(torch.arange(3.0))
