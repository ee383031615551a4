# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# contrived = true
# ///
"""Exporting a module whose output holds a closure over a tensor.

Strict `torch.export` stores all of an output but its tensors as a constant. The function is in
that constant part, and cannot be frozen because it refers to a tensor of the graph.
The pytree registration used here is private API.
"""

import torch


class Output:
    def __init__(self, logits, get_hidden):
        self.logits = logits
        self.get_hidden = get_hidden


torch.utils._pytree.register_pytree_node(
    Output,
    lambda output: ([output.logits], output.get_hidden),
    lambda tensors, get_hidden: Output(tensors[0], get_hidden),
)


class Model(torch.nn.Module):
    def forward(self, x):
        hidden = x + 1
        return Output(hidden * 2, lambda: hidden)


x = torch.ones(3)
result = torch.export.export(Model(), (x,), strict=True).module()(x).get_hidden()
