# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# changes = "Where a shape is wrong too, torch raises its own error for that before the check runs."
# ///
"""Move the assertion into a custom operator.

The graph calls it as plain Python, so a GPU still waits there. Without `has_side_effect`, or
before torch 2.10, Inductor drops the call. It may run later lines first, so the check cannot guard
an index. An `assert` on `torch.isclose(...).all()` also compiles and does not wait, but raises a
`RuntimeError`, which can end the process.
"""

import torch


@torch.library.custom_op("demo::check", mutates_args=(), tags=[torch.Tag.cudagraph_unsafe])
def check(weights: torch.Tensor) -> None:
    assert torch.allclose(weights.sum(), torch.ones(())), "weights must sum to 1"


check.register_fake(lambda *_: None)
torch.fx.node.has_side_effect(torch.ops.demo.check.default)


@torch.compile(backend="eager")
def expectation(weights, values):
    check(weights)
    return weights @ values


result = expectation(torch.tensor([0.25, 0.75]), torch.tensor([4.0, 8.0]))
