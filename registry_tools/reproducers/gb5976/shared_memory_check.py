# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Comparing two tensors' `data_ptr` to see whether they share memory.

Addresses exist only at run time. Dynamo can answer when both pointers come from the same tensor in
the graph, but it never concludes that two of them differ.
"""

import torch


@torch.compile(backend="eager")
def accumulate(total, update):
    if total.data_ptr() == update.data_ptr():
        update = update.clone()
    return total.mul_(0.5).add_(update)


result = accumulate(torch.ones(3), torch.arange(3.0))
