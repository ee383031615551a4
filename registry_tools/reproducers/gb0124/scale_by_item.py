# /// script
# [tool.regtool]
# example-of = ["shape:number-computed !shape:number-[tsp]*|number-indexes !call:int !origin:torch"]
# ///
"""Computing with a tensor's `item()`, `float` or `int`.

`.item()`, `float(tensor)` and `int(tensor)` all give this break. The value goes straight back into
tensor arithmetic, so the trip through Python gains nothing, and on a GPU it costs a wait.
"""

import torch


@torch.compile(backend="eager")
def quantize(weights):
    scale = weights.abs().max().item() / 127
    return (weights / scale).round() * scale


result = quantize(torch.tensor([0.3, -1.0, 0.7]))
