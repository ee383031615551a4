# /// script
# [tool.regtool]
# changes = "The result is a list, which holds neither itself nor entries that are added later."
# ///
"""Store a list of the values in place of the live view.

The list is a snapshot: it holds neither itself nor entries added later.
"""

import torch


@torch.compile(backend="eager")
def collect(x):
    outputs = {"double": x * 2}
    outputs["all"] = list(outputs.values())
    return outputs["all"]


result = next(iter(collect(torch.ones(3))))
