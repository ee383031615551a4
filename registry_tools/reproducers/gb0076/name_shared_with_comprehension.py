# /// script
# requires-python = ">=3.12"
# dependencies = ["torch>=2.13,<2.15"]
# ///
"""Reading an unassigned local whose name a comprehension also used.

A comprehension's variable does not outlive it, so `scale` has no value afterwards, and eager raises
`UnboundLocalError`. Without the comprehension, the same mistake gives GB0011.
"""

import torch


@torch.compile(backend="eager")
def blend(x, average):
    copies = [x * scale for scale in (1, 2)]
    if average:
        scale = 0.5
    return sum(copies) * scale


result = blend(torch.ones(3), average=False)
