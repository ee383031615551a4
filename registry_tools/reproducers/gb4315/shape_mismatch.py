# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# first = true
# example-of = ["named:reduction named:dim", "named:mat1"]
# ///
"""Feeding a layer an input of the wrong width.

This is an error in the program, not a graph break: Dynamo runs each operation on tensors that have
shapes but no data, and this one failed as it does in eager. The real cause is the quoted error at
the end of the explanation.
"""

import torch
from torch import nn

classifier = nn.Linear(16, 2)


@torch.compile(backend="eager")
def classify(images):
    return classifier(images)


result = classify(torch.ones(2, 4, 4))
