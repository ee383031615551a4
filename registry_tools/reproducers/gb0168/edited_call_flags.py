# /// script
# requires-python = "<3.14"
# ///
"""Running a `*args` call whose bytecode has an unused flag set.

Python's compiler gives `CALL_FUNCTION_EX` the flags 0 or 1. The interpreter reads only the lowest
bit, so 2 runs as 0 does, but Dynamo refuses it. This is contrived: it takes edited bytecode.
"""

import dis

import torch


def add(*tensors):
    return torch.add(*tensors)


code = bytearray(add.__code__.co_code)
for instruction in dis.get_instructions(add):
    if instruction.opname == "CALL_FUNCTION_EX":
        code[instruction.offset + 1] = 2
add.__code__ = add.__code__.replace(co_code=bytes(code))

result = torch.compile(add, backend="eager")(torch.ones(3), torch.ones(3))
