# /// script
# [tool.regtool]
# changes = """Under Inductor this example fails to compile: `context_fn` must give two dispatch
# modes (torch 2.16)."""
# ///
"""Create the object outside the compiled function.

All calls now share it, so it should hold no state that belongs to one call.
"""

from contextlib import nullcontext

import torch
from torch.utils.checkpoint import checkpoint


class Policy:
    def contexts(self):
        return nullcontext(), nullcontext()


policy = Policy()


@torch.compile(backend="eager")
def block(x):
    return checkpoint(lambda x: x.sin().cos(), x, use_reentrant=False, context_fn=policy.contexts)


result = block(torch.ones(3, requires_grad=True))
