# /// script
# [tool.regtool]
# changes = "A file that comes or goes after the import is not noticed."
# ///
"""Ask once, at import.

The compiled function no longer notices if the answer changes. Where the check has to stay in a
helper, `torch.compiler.assume_constant_result` on that helper has the same effect.
"""

import os

import torch
import torch.nn.functional as F

exact = os.path.exists("exact_gelu.flag")


@torch.compile(backend="eager")
def activate(x):
    return F.gelu(x, approximate="none" if exact else "tanh")


result = activate(torch.arange(3.0))
