"""Queue the callback from a separate hook that is not compiled.

The arithmetic stays compiled, at the price of one more Python hook in each backward pass.
"""

import torch

engine = torch.autograd.Variable._execution_engine
events = []


def on_finished():
    events.append("finished")


@torch.compile(backend="eager")
def clip(grad):
    return grad.clamp(-1, 1)


x = torch.ones(3, requires_grad=True)
x.register_hook(lambda grad: engine.queue_callback(on_finished))
x.register_hook(clip)
(x * 2).sum().backward()
result = x.grad, events
