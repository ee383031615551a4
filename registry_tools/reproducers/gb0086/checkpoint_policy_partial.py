# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Binding a tensor into the `context_fn` of a checkpoint.

Dynamo keeps `context_fn` as a real Python callable for the backend, so every argument of the
`functools.partial` must be known while compiling. A tensor is not.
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


result = block(torch.ones(2, 2, requires_grad=True), torch.tensor(1))
