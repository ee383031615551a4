# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Move the test and the message into a custom operator.

The graph calls it as plain Python, so a GPU still waits there. Without `has_side_effect`, or
before torch 2.10, Inductor drops the call. In training, Inductor makes two calls with the same
arguments into one. `reorderable_logging_functions` is no substitute: it loses the message once the
function is inlined.
"""

import torch


@torch.library.custom_op("demo::report", mutates_args=(), tags=[torch.Tag.cudagraph_unsafe])
def report(norm: torch.Tensor) -> None:
    if norm > 10:
        print("the activations are large:", norm.item())


report.register_fake(lambda *_: None)
torch.fx.node.has_side_effect(torch.ops.demo.report.default)


@torch.compile(backend="eager")
def normalize(x):
    norm = x.norm()
    report(norm)
    return x / norm


result = normalize(torch.ones(3))
