# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Putting two objects in one f-string when their `__str__` formats a tensor by keyword.

Dynamo postpones formatting a tensor until the graph has run, and merges the pieces of an f-string
into one `str.format` call. Both pieces use the field name `value`, so they collide. The code is
correct in eager.
"""

import torch


class Metric:
    def __init__(self, value):
        self.value = value

    def __str__(self):
        return "<{value}>".format(value=self.value)  # noqa: UP032


@torch.compile(backend="eager")
def summarize(x):
    return f"{Metric(x.min())} to {Metric(x.max())}"


result = summarize(torch.arange(3.0))
