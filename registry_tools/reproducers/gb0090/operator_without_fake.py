"""Calling a `torch.library` operator that has only a CPU kernel.

Dynamo learns the shape of an output by running the operator on tensors with no data, which a
device kernel cannot do. Extensions that register their operators without a fake or meta kernel end
up here.
"""

import torch

torch.library.define("demo::double", "(Tensor x) -> Tensor")


@torch.library.impl("demo::double", "cpu")
def double_cpu(x):
    return x * 2


@torch.compile(backend="eager")
def step(x):
    return torch.ops.demo.double(x) + 1


result = step(torch.ones(3))
