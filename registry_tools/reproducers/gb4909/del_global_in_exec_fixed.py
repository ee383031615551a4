# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Run the code in a module that is registered in `sys.modules`.

The module needs a name that nothing else uses, and stays alive until you remove it.
"""

import sys
import types

import torch

SOURCE = """
pending_scale = 2.0

def consume(x):
    global pending_scale
    x = x * pending_scale
    del pending_scale
    return x
"""

sys.modules["plugin"] = types.ModuleType("plugin")
namespace = vars(sys.modules["plugin"])
exec(SOURCE, namespace)

consume = torch.compile(namespace["consume"], backend="eager")
result = consume(torch.ones(3)), "pending_scale" in namespace
