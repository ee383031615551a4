# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# example-of = ["named:quoted-text !unseen:recompile_limit"]
# ///
"""Passing a string that differs at every call.

Dynamo compiles one version of the function for each string that it reads, and stops at
`recompile_limit`, 8 by default. The id appears only with `fullgraph=True`, as here, or
`fail_on_recompile_limit_hit`; otherwise there is one warning, and calls that match no compiled
version run in eager.
"""

import torch

biases = {f"task{index}": torch.full((3,), float(index)) for index in range(10)}


@torch.compile(backend="eager", fullgraph=True)
def predict(features, task):
    return features + biases[task]


result = [predict(torch.ones(3), task) for task in biases]
