# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# contrived = true
# ///
"""Running AOTAutograd under a function mode that refuses `data_ptr`.

Before it traces, AOTAutograd copies the random state, and takes any `RuntimeError` from the copy's
`data_ptr` to mean a `torch.func` transform. This is contrived: real transforms are switched off for
that copy, and so are the caller's modes, so the backend has to enter the mode itself.
"""

import torch
from torch.overrides import TorchFunctionMode


class NoRawPointers(TorchFunctionMode):
    def __torch_function__(self, func, types, args=(), kwargs=None):
        if func is torch.Tensor.data_ptr:
            raise RuntimeError("raw pointers are not allowed")
        return func(*args, **(kwargs or {}))


def checked_backend(graph, example_inputs):
    with NoRawPointers():
        return torch._dynamo.lookup_backend("aot_eager")(graph, example_inputs)


@torch.compile(backend=checked_backend)
def double(x):
    return x * 2


result = double(torch.ones(3))
