# /// script
# [tool.regtool.other-data]
# "torch.ones(3)" = ["torch.arange(3.0)"]
# ///
"""Ask outside, and pass the answer in.

The function is compiled once for each value of the flag.
"""

import torch


@torch.compile(backend="eager")
def increment(x, needs_copy):
    if needs_copy:
        x = x.clone()
    return x.add_(1)


with torch.inference_mode():
    features = torch.ones(3)
result = increment(features, features.is_inference())
