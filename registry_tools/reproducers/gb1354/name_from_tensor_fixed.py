"""Return the tensors, and make the name in the caller.

Formatting the name still makes Python wait for the value, but after the graph has run.
"""

from types import SimpleNamespace

import torch


@torch.compile(backend="eager")
def score(logits):
    return logits.argmax(), logits.softmax(-1).max()


best, confidence = score(torch.tensor([1.0, 3.0, 2.0]))
result = vars(SimpleNamespace({f"class_{best}": confidence}))
