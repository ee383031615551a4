# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Compiling with `debug_force_graph_break_on_leaf_return` set.

This debugging flag adds a break before the `return` of each function that inlines no other, to
exercise the code that resumes after a break. Nothing in the function is at fault.
"""

import torch

torch._dynamo.config.debug_force_graph_break_on_leaf_return = True


@torch.compile(backend="eager")
def activate(x):
    return (x + 1).relu()


result = activate(torch.ones(3))
