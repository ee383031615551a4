# /// script
# [tool.regtool]
# contrived = true
# ///
"""Reading an unassigned local whose name starts with a dot.

Dynamo takes such a name for the hidden argument of a comprehension, which Python always passes.
Only generated code has other such names, so this is contrived. It fails in eager too.
"""

import torch


def total_of(x):
    if x.dim() > 1:
        total = x.sum()
    return x + total


# As a code generator might, give the temporary a name that no source code can clash with.
total_of.__code__ = total_of.__code__.replace(co_varnames=("x", ".total"))

result = torch.compile(total_of, backend="eager")(torch.ones(3))
