"""Keep the values in a list, and read it through `self`.

A list has no `maxlen`, and is slow to remove from at the front.
"""

import torch


class Schedule:
    rates = [1.0, 0.5]


class TwoCycles(Schedule):
    @torch.compile(backend="eager")
    def average(self, x):
        rates = self.rates
        rates *= 2
        return x / len(rates)


result = TwoCycles().average(torch.ones(3))
