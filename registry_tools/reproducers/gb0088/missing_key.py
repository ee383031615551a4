# /// script
# [tool.regtool]
# example-of = ["named:KeyError"]
# ///
"""Reading a key that the batch does not have.

Dynamo meets the `KeyError` while tracing and finds no handler for it, so it runs the function in
eager, where the same error is raised. The graph break is only a symptom; the exception is named in
the debug context.
"""

import torch
import torch.nn.functional as F


@torch.compile(backend="eager")
def compute_loss(batch):
    return F.cross_entropy(batch["logits"], batch["label"])


result = compute_loss({"logits": torch.ones(2, 3), "labels": torch.tensor([0, 2])})
