# /// script
# [tool.regtool]
# first = true
# example-of = ["named:get_*|is_*_enabled|are_*_enabled"]
# ///
"""Asking torch for a global setting.

Dynamo puts most `torch.*` calls into the graph, and then finds that this one returned a string,
not a tensor. `torch.get_num_threads()`, `torch.initial_seed()` and `torch.cuda.memory_allocated()`
break in the same way.
"""

import torch


@torch.compile(backend="eager")
def is_close(actual, expected):
    precision = torch.get_float32_matmul_precision()
    tolerance = 1e-5 if precision == "highest" else 1e-2
    return (actual - expected).abs() < tolerance


result = is_close(torch.tensor([1.0, 1.001]), torch.ones(2))
