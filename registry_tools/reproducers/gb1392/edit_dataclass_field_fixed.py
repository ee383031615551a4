"""Change the field outside the compiled function.

The write now happens once, not at every call.
"""

import dataclasses

import torch


@dataclasses.dataclass
class Options:
    scale: float = 2.0


dataclasses.fields(Options)[0].default = 3.0


@torch.compile(backend="eager")
def rescale(x, options):
    field = dataclasses.fields(options)[0]
    return x * field.default


result = rescale(torch.ones(3), Options())
