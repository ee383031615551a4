"""Write a dict literal.

The value is the same plain `dict`, and a type checker still checks it against the annotation.
"""

from typing import TypedDict

import torch


class Output(TypedDict, total=False):
    logits: torch.Tensor
    loss: torch.Tensor


@torch.compile(backend="eager")
def predict(x) -> Output:
    return {"logits": x * 2}


result = predict(torch.ones(3))
