"""Make the check an assertion in the graph.

It is safe where the error only ends the program. A failure is now a `RuntimeError` with a constant
message, and on a GPU the process cannot go on after it. If you catch the error, check in the
caller instead.
"""

import torch


@torch.compile(backend="eager")
def area(boxes):
    torch._assert_async(~(boxes[:, 2:] < boxes[:, :2]).any(), "a box has a negative size")
    return (boxes[:, 2:] - boxes[:, :2]).prod(1)


result = area(torch.tensor([[0.0, 0.0, 2.0, 3.0]]))
