# /// script
# [tool.regtool]
# contrived = true
# ///
"""Queueing a callback on the autograd engine from a compiled hook.

The engine's queue belongs to the backward pass that is running, and Dynamo models it only under
compiled autograd. The engine is private API, which libraries use to run code once all gradients
are ready.
"""

import torch

engine = torch.autograd.Variable._execution_engine
events = []


def on_finished():
    events.append("finished")


@torch.compile(backend="eager")
def clip(grad):
    engine.queue_callback(on_finished)
    return grad.clamp(-1, 1)


x = torch.ones(3, requires_grad=True)
x.register_hook(clip)
(x * 2).sum().backward()
result = x.grad, events
