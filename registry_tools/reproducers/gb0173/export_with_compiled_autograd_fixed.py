# /// script
# [tool.regtool]
# changes = "Nothing is exported, so there is no graph to save."
# ///
"""Use `torch.compile` where the hook has to run.

You get a callable for this process, not a graph that can be saved.
"""

import torch


def loss(x):
    hidden = x * 2
    hidden.register_hook(lambda grad: grad.clamp(-1, 1))
    return hidden.sum()


weight = torch.ones(3, requires_grad=True)
with torch._dynamo.compiled_autograd._enable(torch.compile(backend="eager")):
    result = torch.compile(loss, backend="eager")(weight)
