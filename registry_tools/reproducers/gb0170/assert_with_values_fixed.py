# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Move the assertion into a custom operator.

The graph calls it as plain Python, so a GPU still waits there. Without the effect, Inductor drops
the call. An `assert` on a tensor with a constant message also compiles and does not wait, but
raises a `RuntimeError`, which can end the process.
"""

import torch


@torch.library.custom_op("demo::check", mutates_args=(), tags=[torch.Tag.cudagraph_unsafe])
def check(probabilities: torch.Tensor) -> None:
    assert (probabilities > 0).all(), f"not positive: {probabilities.min()}"


check.register_fake(lambda *_: None)
check.register_effect(torch.library.EffectType.ORDERED)


@torch.compile(backend="eager")
def entropy(probabilities):
    check(probabilities)
    return -(probabilities * probabilities.log()).sum()


result = entropy(torch.tensor([0.25, 0.75]))
