# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = "The global still exists after the call, as `None`."
# ///
"""Set the global to `None` instead of deleting it.

The value is still released, but later reads get `None` and no longer reach `__getattr__`.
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
    pending_scale = None
    return x
"""

plugin = sys.modules["plugin"] = types.ModuleType("plugin")
exec(SOURCE, vars(plugin))


@torch.compile(backend="eager")
def forward(x):
    return plugin.consume(x) + 1


result = forward(torch.ones(3)), getattr(plugin, "pending_scale", None)
