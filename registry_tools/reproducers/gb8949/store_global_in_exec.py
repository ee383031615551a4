# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Calling a function loaded with `exec` that assigns a global.

Dynamo replays a callee's global assignments as attribute writes on its module. A function defined
in a plain dictionary has no module to write to.
"""

import torch

SOURCE = """
def double(x):
    global used
    used = True
    return x * 2
"""
namespace = {}
exec(SOURCE, namespace)
double = namespace["double"]


@torch.compile(backend="eager")
def forward(x):
    return double(x) + 1


result = forward(torch.ones(3)), namespace["used"]
