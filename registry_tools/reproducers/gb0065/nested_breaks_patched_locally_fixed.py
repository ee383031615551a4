# /// script
# [tool.regtool]
# changes = "Under Inductor `std` does not warn of an empty input."
# ///
"""Move the `print` out of the compiled code, and drop the patch.

With no break in the helper there is nothing to resume. The message now appears after the whole
function has run.
"""

import torch


def normalize(x):
    centered = x - x.mean()
    return centered / x.std()


@torch.compile(backend="eager")
def preprocess(x):
    return normalize(x) * 2


result = preprocess(torch.arange(3.0))
print("centered")
