# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Deleting a global in a function that was loaded with `exec`.

Dynamo needs a guard on whether the name exists, and reaches the namespace for that through
`sys.modules`. A plain dictionary given to `exec` is not there. Code run by `runpy.run_path` can
meet this too.
"""

import torch

SOURCE = """
pending_scale = 2.0

def consume(x):
    global pending_scale
    x = x * pending_scale
    del pending_scale
    return x
"""

namespace = {"__name__": "plugin"}
exec(SOURCE, namespace)

consume = torch.compile(namespace["consume"], backend="eager")
result = consume(torch.ones(3)), "pending_scale" in namespace
