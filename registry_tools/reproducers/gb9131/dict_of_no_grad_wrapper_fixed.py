# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Apply the decorator outside the compiled function.

The wrapper is then an ordinary function, made once. Calling it from compiled code would still break
the graph, since `evaluate` is disabled.
"""

import torch


@torch.compiler.disable
def evaluate(x):
    return x.mean()


evaluate.weight = 0.5
metric = torch.no_grad()(evaluate)


@torch.compile(backend="eager")
def weigh(x):
    return x * metric.__dict__["weight"]


result = weigh(torch.ones(3))
