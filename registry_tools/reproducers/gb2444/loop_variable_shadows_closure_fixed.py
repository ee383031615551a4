"""Rename the comprehension's variable.

The program does the same, at no cost.
"""

import torch


def make_features(scale):
    @torch.compile(backend="eager")
    def features(x):
        x = x * scale
        series = [sum((x * rate) ** power for power in (1, 2)) for rate in (1, 2)]
        return torch.stack(series)

    return features


result = make_features(0.5)(torch.ones(3))
