"""Remove the attribute.

Dynamo then tracks the module like any other object, and replays the assignment after the graph.
"""

import torch


class Block(torch.nn.Module):
    def forward(self, x):
        self.used = True
        return x + 1


block = Block()


@torch.compile(backend="eager")
def predict(x):
    return block(x)


result = predict(torch.ones(3)), block.used
