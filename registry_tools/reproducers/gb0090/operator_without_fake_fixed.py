# /// script
# [tool.regtool]
# changes = """Under Inductor no gradient flows through the operator, until you add
# `register_autograd`."""
# ///
"""Register a fake kernel for the operator.

It must give the same shape, strides and dtype as the real one; `torch.library.opcheck` compares
them.
"""

import torch

torch.library.define("demo::double", "(Tensor x) -> Tensor")


@torch.library.impl("demo::double", "cpu")
def double_cpu(x):
    return x * 2


@torch.library.register_fake("demo::double")
def double_fake(x):
    return torch.empty_like(x)


@torch.compile(backend="eager")
def step(x):
    return torch.ops.demo.double(x) + 1


result = step(torch.ones(3))
