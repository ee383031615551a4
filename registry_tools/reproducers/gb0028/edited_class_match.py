# /// script
# requires-python = ">=3.11"
# ///
"""Matching an exception class, not an instance, with the instruction behind `except`.

Python's compiler only gives `CHECK_EXC_MATCH` an exception that was raised. A release build of the
interpreter also accepts a class, but Dynamo does not. This is contrived: it takes edited bytecode.
"""

import dis

import torch


def shift(x):
    # The `~` only holds the place of the instruction that is put in below.
    outcome = (KeyError, ~LookupError)
    return x + outcome[1]


code = bytearray(shift.__code__.co_code)
for instruction in dis.get_instructions(shift):
    if instruction.opname == "UNARY_INVERT":
        code[instruction.offset] = dis.opmap["CHECK_EXC_MATCH"]
shift.__code__ = shift.__code__.replace(co_code=bytes(code))

result = torch.compile(shift, backend="eager")(torch.ones(3))
