# /// script
# requires-python = ">=3.13"
# dependencies = ["torch>=2.15"]
# ///
"""Building a `SimpleNamespace` from a dict whose key is formatted from a tensor.

The key is a string, but its text depends on data, and Dynamo has to know every attribute's name
while it traces.
"""

from types import SimpleNamespace

import torch


@torch.compile(backend="eager")
def score(logits):
    return SimpleNamespace({f"class_{logits.argmax()}": logits.softmax(-1).max()})


result = vars(score(torch.tensor([1.0, 3.0, 2.0])))
