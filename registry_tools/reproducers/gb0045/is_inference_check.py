"""Asking whether a tensor was made in inference mode.

Dynamo turns inference mode off for the stand-in tensors that it traces with, so their answer would
be wrong. The test is common before an in-place update, which an inference tensor does not allow
outside that mode.
"""

import torch


@torch.compile(backend="eager")
def increment(x):
    if x.is_inference():
        x = x.clone()
    return x.add_(1)


with torch.inference_mode():
    features = torch.ones(3)
result = increment(features)
