"""Format both tensors in one f-string.

There are no field names left to collide. The text is still formatted after the graph has run.
"""

import torch


def summarize(x):
    return f"<{x.min()}> to <{x.max()}>"


result = torch.compile(summarize, backend="eager")(torch.arange(3.0))
