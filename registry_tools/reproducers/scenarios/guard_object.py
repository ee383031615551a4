# /// script
# [tool.regtool]
# compiles = 3
# example-of = ["changed:object changed:identity !changed:shared"]
# ///
"""Another function or object at each call.

Dynamo traces into the function that it is given, so the graph is for that one.
"""

import torch


@torch.compile(backend="eager")
def apply(x, transform):
    return transform(x).sum()


transforms = [lambda x: x + 1, lambda x: x * 2, lambda x: x - 3]
result = [apply(torch.ones(3), each) for each in transforms]
