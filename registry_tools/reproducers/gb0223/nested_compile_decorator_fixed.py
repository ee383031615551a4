"""Leave the inner function undecorated.

It is traced into the outer graph anyway, and is compiled with the outer call's options.
"""

import torch


@torch.compile(backend="eager")
def forward(x):
    def activate(hidden):
        return hidden.relu()

    return activate(x * 2)


result = forward(torch.ones(3))
