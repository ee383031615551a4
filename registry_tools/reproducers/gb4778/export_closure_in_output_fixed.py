"""Return the tensor itself, as a child of the pytree node.

It becomes an output of the graph, so it is produced at every call.
"""

import torch


class Output:
    def __init__(self, logits, hidden):
        self.logits = logits
        self.hidden = hidden


torch.utils._pytree.register_pytree_node(
    Output,
    lambda output: ([output.logits, output.hidden], None),
    lambda tensors, _: Output(*tensors),
)


class Model(torch.nn.Module):
    def forward(self, x):
        hidden = x + 1
        return Output(hidden * 2, hidden)


x = torch.ones(3)
result = torch.export.export(Model(), (x,), strict=True).module()(x).hidden
