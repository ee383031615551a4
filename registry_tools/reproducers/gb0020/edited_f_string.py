# /// script
# dependencies = ["torch>=2.10,<2.14"]
# ///
"""Joining two formatted tensors in an f-string whose bytecode skips formatting its fields.

Both fields are strings already, so an optimizer may drop that step. Dynamo then merges the two
postponed `str.format` calls, and their field names collide. This is contrived: before torch 2.14 it
takes edited bytecode.
"""

import dis

import torch


def summarize(x):
    low = "<{value}>".format(value=x.min())  # noqa: UP032
    high = "<{value}>".format(value=x.max())  # noqa: UP032
    return f"{low} to {high}"


code = bytearray(summarize.__code__.co_code)
for instruction in dis.get_instructions(summarize):
    if instruction.opname in ("FORMAT_VALUE", "FORMAT_SIMPLE"):
        code[instruction.offset] = dis.opmap["NOP"]
summarize.__code__ = summarize.__code__.replace(co_code=bytes(code))

result = torch.compile(summarize, backend="eager")(torch.arange(3.0))
