# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling a function that deletes a global of a module with `__getattr__`.

Dynamo replays the deletion only if `hasattr` finds the name, and a module-level `__getattr__` can
claim names that are not there. The `exec` stands in for a second file.
"""

import sys
import types

import torch

SOURCE = """
pending_scale = 2.0

def __getattr__(name):
    raise AttributeError(name)

def consume(x):
    global pending_scale
    x = x * pending_scale
    del pending_scale
    return x
"""

plugin = sys.modules["plugin"] = types.ModuleType("plugin")
exec(SOURCE, vars(plugin))


@torch.compile(backend="eager")
def forward(x):
    return plugin.consume(x) + 1


result = forward(torch.ones(3)), getattr(plugin, "pending_scale", None)
