"""Bind a Python number.

The value becomes part of the compiled code, so it can no longer come out of a tensor computation.
"""

import functools

import torch
from torch.utils.checkpoint import checkpoint, create_selective_checkpoint_contexts


def make_contexts(budget):
    return create_selective_checkpoint_contexts([torch.ops.aten.mm.default] if budget > 0 else [])


@torch.compile(backend="eager")
def block(x, budget):
    context_fn = functools.partial(make_contexts, budget)
    return checkpoint(torch.mm, x, x, use_reentrant=False, context_fn=context_fn)


result = block(torch.ones(2, 2, requires_grad=True), 1)
