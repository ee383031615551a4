# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# example-of = ["named:NoneType"]
# ///
"""Adding an optional tensor that is `None`.

Dynamo tried the addition on tensors without data, and got the `TypeError` that eager gives. The id
says `RuntimeError` whatever the exception was; the real one is quoted in the explanation.
"""

import torch


@torch.compile(backend="eager")
def attend(scores, mask=None):
    scores = scores + mask
    return scores.softmax(-1)


result = attend(torch.arange(3.0))
