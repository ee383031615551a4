"""Ask the engine outside the compiled function.

If the function branches on the answer, pass it in as an argument; each value then gets its own
graph.
"""

import torch

engine = torch.autograd.Variable._execution_engine


@torch.compile(backend="eager")
def double(x):
    return x * 2


result = double(torch.ones(3)), engine.is_checkpoint_valid()
