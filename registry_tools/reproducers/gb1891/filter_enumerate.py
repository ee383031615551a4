# /// script
# requires-python = ">=3.12"
# dependencies = ["torch>=2.16"]
# ///
"""A comprehension that loops over `enumerate` and filters on a tensor.

The filter is a break of its own (GB0170). Dynamo would run just the comprehension in eager, but it
models `enumerate` as a generator, which it cannot carry across that break, so the whole function
runs uncompiled. A generator of your own, or a context manager kept in a variable, does the same.
"""

import torch


@torch.compile(backend="eager")
def weigh_by_position(x):
    scores = x.tanh()
    terms = [position * score for position, score in enumerate(scores) if score > 0]
    return sum(terms)


x = torch.tensor([1.0, -2.0, 3.0], requires_grad=True)
y = weigh_by_position(x)
result = y, torch.autograd.grad(y.sum(), x)
