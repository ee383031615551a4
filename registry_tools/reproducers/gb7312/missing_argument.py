# /// script
# dependencies = ["torch>=2.11,<2.14"]
# ///
"""Calling a helper with arguments that do not fit its signature.

Dynamo binds the arguments itself before it traces into a function. Eager raises `TypeError` for
the same call.
"""

import torch


def shift(x, bias):
    return x + bias


@torch.compile(backend="eager")
def project(x):
    return shift(x * 2)


result = project(torch.ones(3))
