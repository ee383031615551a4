# /// script
# [tool.regtool]
# changes = "An input that took the other branch now raises a `RuntimeError`."
# ///
"""State what always holds, with `torch._check`.

Dynamo then takes that branch, and checks the claim at run time. It is safe only if the other
branch is never needed: an input that breaks the claim now raises.
"""

import torch

torch._dynamo.config.capture_dynamic_output_shape_ops = True


@torch.compile(backend="eager", fullgraph=True)
def mean_positive(x):
    positive = x[x > 0]
    torch._check(positive.shape[0] > 0)
    return positive.mean() if positive.shape[0] > 0 else x.sum()


result = mean_positive(torch.tensor([1.0, -2.0, 3.0]))
