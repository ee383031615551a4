# /// script
# dependencies = ["torch<2.14"]
# [tool.regtool]
# changes = "An empty input that requires a gradient is no longer an error."
# ///
"""Return early when the tensor is empty.

The test is on a size, so it does not break the graph. Empty input gets a compile of its own.
"""

import torch


@torch.compile(backend="eager")
def running_total(x):
    if len(x) == 0:
        return [x.clone()]
    return torch.ops.higher_order.associative_scan(lambda a, b: [a + b], [x], ())


result = running_total(torch.ones(0))
