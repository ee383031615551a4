# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling a method of `object` on a `typing` construct.

Dynamo handles operators and built-in functions on these objects. An explicit `object.__format__`
is sent to its model of the construct as a method call, and that model has no methods.
"""

import typing

import torch


@torch.compile(backend="eager")
def double(x, hint):
    return x * 2, object.__format__(hint, "")


result = double(torch.ones(3), typing.List[int])
