# /// script
# dependencies = ["torch>=2.10,<2.14"]
# ///
"""Using a name that is defined nowhere.

Builtins are the last place where a name is looked up, so a typo or a missing import is reported as
a missing builtin. Eager raises `NameError`.
"""

import torch


@torch.compile(backend="eager")
def activate(x):
    return relu(x)  # noqa: F821


result = activate(torch.ones(3))
