# /// script
# [tool.regtool]
# changes = "The number is computed once, so later calls ignore their `scales` and `level`."
# ///
"""Pass an index that is in range.

The number is still computed once, while compiling: later calls reuse it whatever their `level`.
"""

import torch


@torch.compiler.assume_constant_result
def as_number(scale):
    return scale.item()


@torch.compile(backend="eager")
def rescale(x, scales, level):
    return x * as_number(scales.gather(0, level))


result = rescale(torch.ones(3), torch.tensor([0.5, 2.0]), torch.tensor([1]))
