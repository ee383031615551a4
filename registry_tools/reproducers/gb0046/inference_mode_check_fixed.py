# /// script
# [tool.regtool]
# changes = "The first branch is now also taken under `torch.no_grad()`."
# ///
"""Ask whether gradients are enabled.

Dynamo knows the grad mode and compiles once for each setting. The branch is now also taken under
`torch.no_grad`.
"""

import torch


@torch.compile(backend="eager")
def activate(x):
    if not torch.is_grad_enabled():
        return x.relu()
    return torch.nn.functional.softplus(x)


with torch.inference_mode():
    result = activate(torch.ones(3))
