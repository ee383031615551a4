# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Giving `checkpoint` a `context_fn` that is a method of an object made in the compiled function.

The compiler calls `context_fn` itself after tracing, so it needs the real object. One created
during tracing does not exist yet at that point. The code runs in eager.
"""

from contextlib import nullcontext

import torch
from torch.utils.checkpoint import checkpoint


class Policy:
    def contexts(self):
        return nullcontext(), nullcontext()


@torch.compile(backend="eager")
def block(x):
    policy = Policy()
    return checkpoint(lambda x: x.sin().cos(), x, use_reentrant=False, context_fn=policy.contexts)


result = block(torch.ones(3, requires_grad=True))
