# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Reading the `__dict__` of a skipped function that was wrapped in `torch.no_grad()`.

When a context manager decorates a function that Dynamo does not trace, Dynamo stands in for the
wrapper and knows its name, module and docstring, but not the attributes copied to it. This takes a
decorator applied inside the compiled function; the code runs in eager.
"""

import torch


@torch.compiler.disable
def evaluate(x):
    return x.mean()


evaluate.weight = 0.5


@torch.compile(backend="eager")
def weigh(x):
    metric = torch.no_grad()(evaluate)
    return x * metric.__dict__["weight"]


result = weigh(torch.ones(3))
