# /// script
# dependencies = ["torch<2.14"]
# ///
"""Pass the count as a Python int.

Each distinct count is compiled separately, up to `recompile_limit`; with many, compile only the
loop's body.
"""

import torch


@torch.compile(backend="eager")
def smooth(signal, rounds):
    for _ in range(rounds):
        signal = (signal + signal.roll(1)) / 2
    return signal


rounds = torch.tensor(2)
result = smooth(torch.arange(4.0), int(rounds))
