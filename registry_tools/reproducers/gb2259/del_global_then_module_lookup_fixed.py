# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Keep the setting in a dictionary of its own.

Dynamo tracks deletions from an ordinary dictionary in order. Other readers of the global must
change too.
"""

import torch

settings = {"warmup_scale": 0.1}


@torch.compile(backend="eager")
def finish_warmup(x):
    x = x * settings["warmup_scale"]
    del settings["warmup_scale"]
    return x + settings.get("warmup_scale", 1.0)


result = finish_warmup(torch.ones(3))
