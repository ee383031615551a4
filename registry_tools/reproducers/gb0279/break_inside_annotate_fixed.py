"""Move the `print` out of the compiled function.

The annotated block stays in one graph. The `print` can show only what the function returns.
"""

import torch
import torch.fx.traceback


@torch.compile(backend="eager")
def double(x):
    with torch.fx.traceback.annotate({"stages": [0, 1]}):
        y = x * 2
    return y


result = double(torch.ones(3))
print(result)
