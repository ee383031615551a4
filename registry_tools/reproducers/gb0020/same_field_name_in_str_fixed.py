"""Use an f-string, or positional fields, in `__str__`.

Positional pieces merge without conflict. The text is still formatted by Python, after the graph
has run.
"""

import torch


class Metric:
    def __init__(self, value):
        self.value = value

    def __str__(self):
        return f"<{self.value}>"


@torch.compile(backend="eager")
def summarize(x):
    return f"{Metric(x.min())} to {Metric(x.max())}"


result = summarize(torch.arange(3.0))
