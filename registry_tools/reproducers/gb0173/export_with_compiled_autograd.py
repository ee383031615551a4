# /// script
# [tool.regtool]
# contrived = true
# ///
"""Exporting a function that hooks an intermediate tensor while compiled autograd is on.

Under compiled autograd the hook is kept in a Python object that is passed to the graph at run
time, and an exported graph can take no such input. Both the export call and the switch used here
are private API.
"""

import torch


def loss(x):
    hidden = x * 2
    hidden.register_hook(lambda grad: grad.clamp(-1, 1))
    return hidden.sum()


weight = torch.ones(3, requires_grad=True)
with torch._dynamo.compiled_autograd._enable(torch.compile(backend="eager")):
    result = torch._dynamo.export(loss)(weight).graph_module(weight)
