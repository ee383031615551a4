"""Run the code in a module that is registered in `sys.modules`.

The module needs a name that nothing else uses, and stays alive until you remove it.
"""

import sys
import types

import torch

SOURCE = """
def double(x):
    global used
    used = True
    return x * 2
"""
sys.modules["plugin"] = types.ModuleType("plugin")
namespace = vars(sys.modules["plugin"])
exec(SOURCE, namespace)
double = namespace["double"]


@torch.compile(backend="eager")
def forward(x):
    return double(x) + 1


result = forward(torch.ones(3)), namespace["used"]
