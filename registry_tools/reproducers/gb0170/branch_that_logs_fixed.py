# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Move the test and the message into a custom operator.

The graph calls it as plain Python, so a GPU still waits there. Without the effect, Inductor drops
the call. `reorderable_logging_functions` is no substitute: it loses the message once the function
is inlined.
"""

import torch


@torch.library.custom_op("demo::report", mutates_args=(), tags=[torch.Tag.cudagraph_unsafe])
def report(norm: torch.Tensor) -> None:
    if norm > 10:
        print("the activations are large:", norm.item())


report.register_fake(lambda *_: None)
report.register_effect(torch.library.EffectType.ORDERED)


@torch.compile(backend="eager")
def normalize(x):
    norm = x.norm()
    report(norm)
    return x / norm


result = normalize(torch.ones(3))
