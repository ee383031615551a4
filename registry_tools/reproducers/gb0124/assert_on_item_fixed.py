# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Move the assertion into a custom operator.

The graph calls it as plain Python, so a GPU still waits there. Without `has_side_effect`, or
before torch 2.10, Inductor drops the call. It may run later lines first, so the check cannot guard
an index. An `assert` on a tensor with a constant message also compiles and does not wait, but
raises a `RuntimeError`, which can end the process.
"""

import torch


@torch.library.custom_op("demo::check", mutates_args=(), tags=[torch.Tag.cudagraph_unsafe])
def check(lengths: torch.Tensor, size: int) -> None:
    assert lengths.max().item() <= size


check.register_fake(lambda *_: None)
torch.fx.node.has_side_effect(torch.ops.demo.check.default)


@torch.compile(backend="eager")
def padding_mask(lengths, size):
    check(lengths, size)
    return torch.arange(size) < lengths[:, None]


result = padding_mask(torch.tensor([2, 3]), 4)
