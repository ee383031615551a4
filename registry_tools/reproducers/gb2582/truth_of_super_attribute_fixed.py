"""Read the attribute through `self`.

If a subclass or the instance overrides it, name the base class instead.
"""

import torch


class Schedule:
    warmup_steps = range(10)


class WarmSchedule(Schedule):
    @torch.compile(backend="eager")
    def scale(self, x):
        return x * 0.1 if bool(self.warmup_steps) else x


result = WarmSchedule().scale(torch.ones(3))
