# /// script
# [tool.regtool]
# example-of = ["call:graph_break !origin:torch"]
# ///
"""Leaving a `torch._dynamo.graph_break()` in the code.

The call does nothing in eager and ends the graph when compiled. It is usually left over from
narrowing down a compiler problem; the stack in the message shows whether it is yours or a
library's.
"""

import torch


@torch.compile(backend="eager")
def attend(scores, values):
    weights = scores.softmax(-1)
    torch._dynamo.graph_break()
    return weights @ values


result = attend(torch.ones(2, 3), torch.ones(3, 2))
