# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Mark the dimension as dynamic before the first call.

Mark every tensor that has that size. A graph for any size may be a little slower than one for a
fixed size.
"""

import torch


@torch.compile(backend="eager")
def pool(tokens):
    return tokens.mean(1)


result = []
for length in (5, 9, 7, 12):
    tokens = torch.ones(2, length)
    torch._dynamo.maybe_mark_dynamic(tokens, 1)
    result.append(pool(tokens))
