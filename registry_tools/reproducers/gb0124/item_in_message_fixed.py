# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Move the message into a custom operator.

The graph calls it as plain Python, so a GPU still waits there. Without the effect, Inductor drops
the call. `reorderable_logging_functions` is no substitute: it loses the message once the function
is inlined.
"""

import torch


@torch.library.custom_op("demo::report", mutates_args=(), tags=[torch.Tag.cudagraph_unsafe])
def report(loss: torch.Tensor) -> None:
    print(f"loss {loss.item():.3f}")


report.register_fake(lambda *_: None)
report.register_effect(torch.library.EffectType.ORDERED)


@torch.compile(backend="eager")
def step(x):
    loss = x.square().mean()
    report(loss)
    return loss * 2


result = step(torch.ones(3))
