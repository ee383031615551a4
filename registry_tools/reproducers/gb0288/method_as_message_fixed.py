"""Write the message as a `lambda` at the call.

The `lambda` may use only constants from around it, so it cannot mention `self` or a tensor.
"""

import torch


class RowSums(torch.nn.Module):
    def forward(self, x):
        torch._check(x.dim() == 2, lambda: "expected a matrix")
        return x.sum(dim=1)


result = torch.compile(RowSums(), backend="eager")(torch.ones(2, 3))
