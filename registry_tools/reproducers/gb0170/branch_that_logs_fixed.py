"""Move the test and the message into a function that runs after the graph.

Every message is still printed. It is safe where the tensor is not changed in place later. The
function may take only tensors and constants.
"""

import torch


@torch.compiler.disable
def warn_if_large(norm):
    if norm > 10:
        print("the activations are large:", norm.item())


torch._dynamo.config.reorderable_logging_functions.add(warn_if_large)


@torch.compile(backend="eager")
def normalize(x):
    norm = x.norm()
    warn_if_large(norm)
    return x / norm


result = normalize(torch.ones(3))
