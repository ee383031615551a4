# /// script
# requires-python = "<3.12"
# dependencies = ["torch<2.14"]
# ///
"""Remove the first break.

Here that is the `.item()` in the loop. Once the enclosing function compiles, the comprehension is
traced as part of it.
"""

import torch


@torch.compile(backend="eager")
def normalize(losses):
    total = 0.0
    for loss in losses.values():
        total += loss.detach()
    return {name: losses[name] / total for name in losses}


result = normalize({"box": torch.tensor(0.5), "class": torch.tensor(1.5)})
