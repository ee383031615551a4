# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Passing `assume_constant_result` a tensor whose computation fails on the real data.

To call such a function while compiling, Dynamo runs the operations behind its arguments on the
real inputs. An index out of range passes on fake tensors and fails there, as it does in eager.
"""

import torch


@torch.compiler.assume_constant_result
def as_number(scale):
    return scale.item()


@torch.compile(backend="eager")
def rescale(x, scales, level):
    return x * as_number(scales.gather(0, level))


result = rescale(torch.ones(3), torch.tensor([0.5, 2.0]), torch.tensor([2]))
