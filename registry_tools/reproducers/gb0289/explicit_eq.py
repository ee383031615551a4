# /// script
# dependencies = ["torch>=2.10,!=2.11.*,!=2.12.*,<2.14"]
# ///
"""Calling a comparison method of a `typing` construct by name.

Dynamo handles operators on these objects, but no call of a method by its name.
"""

import typing

import torch


@torch.compile(backend="eager")
def scale(x, hint):
    return x * 2 if hint.__eq__(typing.List[int]) else x + 2


result = scale(torch.ones(3), typing.List[int])
