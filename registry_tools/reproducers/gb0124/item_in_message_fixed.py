# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Move the message into a custom operator.

The graph calls it as plain Python, so a GPU still waits there. Without `has_side_effect`, or
before torch 2.10, Inductor drops the call. In training, Inductor makes two calls with the same
arguments into one. `reorderable_logging_functions` is no substitute: it loses the message once the
function is inlined.
"""

import torch


@torch.library.custom_op("demo::report", mutates_args=(), tags=[torch.Tag.cudagraph_unsafe])
def report(loss: torch.Tensor) -> None:
    print(f"loss {loss.item():.3f}")


report.register_fake(lambda *_: None)
torch.fx.node.has_side_effect(torch.ops.demo.report.default)


@torch.compile(backend="eager")
def step(x):
    loss = x.square().mean()
    report(loss)
    return loss * 2


result = step(torch.ones(3))
