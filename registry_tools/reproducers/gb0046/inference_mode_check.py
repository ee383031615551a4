"""Asking whether inference mode is on.

Dynamo traces with inference mode replaced by `no_grad`, so the answer during tracing would not be
the caller's. Libraries ask this to skip work that only training needs.
"""

import torch


@torch.compile(backend="eager")
def activate(x):
    if torch.is_inference_mode_enabled():
        return x.relu()
    return torch.nn.functional.softplus(x)


with torch.inference_mode():
    result = activate(torch.ones(3))
