# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Move the check into a custom operator.

The graph calls it as plain Python, so a GPU still waits there. Without `has_side_effect`, or
before torch 2.10, Inductor drops the call. It may run later lines first, so the check cannot guard
an index. `torch._assert_async` does not wait, but raises another error, which can end the process.
"""

import torch


@torch.library.custom_op("demo::check", mutates_args=(), tags=[torch.Tag.cudagraph_unsafe])
def check(boxes: torch.Tensor) -> None:
    if (boxes[:, 2:] < boxes[:, :2]).any():
        raise ValueError("a box has a negative size")


check.register_fake(lambda *_: None)
torch.fx.node.has_side_effect(torch.ops.demo.check.default)


@torch.compile(backend="eager")
def area(boxes):
    check(boxes)
    return (boxes[:, 2:] - boxes[:, :2]).prod(1)


result = area(torch.tensor([[0.0, 0.0, 2.0, 3.0]]))
