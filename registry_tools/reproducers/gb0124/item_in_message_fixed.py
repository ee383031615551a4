"""Move the message into a function that runs after the graph.

Every message is still printed. It is safe where the tensor is not changed in place later. The
function may take only tensors and constants.
"""

import torch


@torch.compiler.disable
def report(loss):
    print(f"loss {loss.item():.3f}")


torch._dynamo.config.reorderable_logging_functions.add(report)


@torch.compile(backend="eager")
def step(x):
    loss = x.square().mean()
    report(loss)
    return loss * 2


result = step(torch.ones(3))
