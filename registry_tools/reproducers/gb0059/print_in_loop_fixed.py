# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# changes = "Every line is printed, but under Inductor a tensor no longer shows its `grad_fn`."
# ///
"""Move the `print` into a custom operator.

The graph calls it as plain Python, so a GPU still waits there. Without `has_side_effect`, or
before torch 2.10, Inductor drops the call. In training, Inductor makes two calls with the same
arguments into one. `reorderable_logging_functions` is no substitute: it loses the message once the
function is inlined.
"""

import torch
from torch import nn

layers = nn.ModuleList(nn.Linear(3, 3) for _ in range(2))


@torch.library.custom_op("demo::report", mutates_args=(), tags=[torch.Tag.cudagraph_unsafe])
def report(norm: torch.Tensor) -> None:
    print("norm:", norm)


report.register_fake(lambda *_: None)
torch.fx.node.has_side_effect(torch.ops.demo.report.default)


@torch.compile(backend="eager")
def encode(hidden):
    for layer in layers:
        hidden = layer(hidden)
        report(hidden.norm())
    return hidden


result = encode(torch.ones(3))
