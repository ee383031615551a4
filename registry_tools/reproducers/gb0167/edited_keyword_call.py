# /// script
# requires-python = "<3.12"
# ///
"""Passing a read-only mapping as `**options`, in bytecode that does not copy it first.

Python's compiler copies `**` arguments into a new `dict`. Up to Python 3.11 the call also works
without that copy, but Dynamo relies on it. This is contrived: it takes edited bytecode.
"""

import dis
from types import MappingProxyType

import torch


def add(x, options):
    return torch.add(x, x, **options)


code = bytearray(add.__code__.co_code)
for instruction in dis.get_instructions(add):
    if instruction.opname in ("BUILD_MAP", "DICT_MERGE"):
        code[instruction.offset] = dis.opmap["NOP"]
add.__code__ = add.__code__.replace(co_code=bytes(code))

result = torch.compile(add, backend="eager")(torch.ones(3), MappingProxyType({"alpha": 2}))
