# /// script
# dependencies = ["torch>=2.10,<2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Running the raw `associative_scan` operator over an empty tensor.

Dynamo traces the combining function on the first slice, and an empty tensor has none. The
`associative_scan` function refuses such input earlier, so only a direct call of the internal
operator gives this id.
"""

import torch


@torch.compile(backend="eager")
def running_total(x):
    return torch.ops.higher_order.associative_scan(lambda a, b: [a + b], [x], ())


result = running_total(torch.ones(0))
