"""Reading a local variable that only an untaken branch assigns.

Dynamo follows the branch that this call takes, and on that path the name has no value. Eager
raises `UnboundLocalError`.
"""

import torch


@torch.compile(backend="eager")
def project(x, use_bias):
    if use_bias:
        bias = 1.0
    return x * 2 + bias


result = project(torch.ones(3), use_bias=False)
