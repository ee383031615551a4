"""Pointing a tensor at another's memory with `set_`, an offset and strides.

Only `set_(other)`, with one argument, is traced. The longer form turns up in code that builds
overlapping windows or carves parameters out of a flat buffer.
"""

import torch


@torch.compile(backend="eager")
def window_sums(signal):
    windows = signal.new_empty(0).set_(signal, 0, (4, 3), (1, 1))
    return windows.sum(1)


result = window_sums(torch.arange(6.0))
