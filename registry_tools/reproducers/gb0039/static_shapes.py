# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# example-of = ["changed:size changed:static !unseen:recompile_limit"]
# ///
"""Compiling with `dynamic=False`, and feeding many sequence lengths.

Each new length is another compile, and the ninth passes `recompile_limit`. The id appears only
with `fullgraph=True`, as here, or `fail_on_recompile_limit_hit`; otherwise there is one warning,
and new lengths run in eager.
"""

import torch


@torch.compile(backend="eager", fullgraph=True, dynamic=False)
def pool(tokens):
    return tokens.sum(dim=0)


result = [pool(torch.ones(length, 3)) for length in range(2, 12)]
