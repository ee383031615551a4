# /// script
# [tool.regtool]
# changes = "Under Inductor, a signal that is too short for the windows can crash the process."
# ///
"""Make the view with `as_strided`.

It shares memory in the same way, but returns a new tensor instead of repointing an existing one.
"""

import torch


@torch.compile(backend="eager")
def window_sums(signal):
    windows = signal.as_strided((4, 3), (1, 1))
    return windows.sum(1)


result = window_sums(torch.arange(6.0))
