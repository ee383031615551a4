# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Testing a value against a `Protocol` that declares a data attribute.

When it has no real object to test, as with this shape of dynamic sizes, Dynamo falls back on
`issubclass()`. Python refuses that for a protocol with members other than methods.
"""

import typing

import torch


@typing.runtime_checkable
class Named(typing.Protocol):
    name: str


@torch.compile(backend="eager", dynamic=True)
def rescale(x):
    return x if isinstance(x.shape, Named) else x * 2


result = rescale(torch.ones(3))
