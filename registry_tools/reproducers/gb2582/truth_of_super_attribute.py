# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Testing the truth of a `range` read through `super()`.

Dynamo postpones a `super().name` that is not a literal. It knows that the type decides its own
truth, but has no value to ask.
"""

import torch


class Schedule:
    warmup_steps = range(10)


class WarmSchedule(Schedule):
    @torch.compile(backend="eager")
    def scale(self, x):
        return x * 0.1 if bool(super().warmup_steps) else x


result = WarmSchedule().scale(torch.ones(3))
