# /// script
# [tool.regtool]
# changes = """The signals must share a shape, the result is a copy, and a signal with a NaN always
# wins."""
# ///
"""Stack the candidates and select with `argmax`.

The candidates must share a shape, and the result is a copy of the winner.
"""

import torch


@torch.compile(backend="eager")
def strongest(signals):
    stacked = torch.stack(signals)
    return stacked.index_select(0, stacked.sum(dim=1).argmax()).squeeze(0)


result = strongest([torch.ones(3), torch.full((3,), 2.0)])
