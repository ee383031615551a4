"""Read the fields by name.

A bound that was left out is `None`; `window.indices(len(x))` gives the effective values.
"""

import torch


@torch.compile(backend="eager")
def crop(x, window):
    return x[window] * 2, {"start": window.start, "stop": window.stop, "step": window.step}


result = crop(torch.arange(4.0), slice(1, 3))
