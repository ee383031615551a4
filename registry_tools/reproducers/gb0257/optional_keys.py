# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Calling a `TypedDict` that has optional keys.

Dynamo treats a call of a `TypedDict` as `dict(...)` only when every key is required. `total=False`
breaks even where the call gives all of them.
"""

from typing import TypedDict

import torch


class Output(TypedDict, total=False):
    logits: torch.Tensor
    loss: torch.Tensor


@torch.compile(backend="eager")
def predict(x) -> Output:
    return Output(logits=x * 2)


result = predict(torch.ones(3))
