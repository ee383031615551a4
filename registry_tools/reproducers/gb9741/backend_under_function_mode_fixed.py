# /// script
# [tool.regtool]
# changes = "The mode checks each run of the graph, and no longer its compilation."
# ///
"""Enter the mode around the compiled graph, not around the compiler.

It then checks each run of the graph, at a small cost on every call.
"""

import torch
from torch.overrides import TorchFunctionMode


class NoRawPointers(TorchFunctionMode):
    def __torch_function__(self, func, types, args=(), kwargs=None):
        if func is torch.Tensor.data_ptr:
            raise RuntimeError("raw pointers are not allowed")
        return func(*args, **(kwargs or {}))


def checked_backend(graph, example_inputs):
    compiled = torch._dynamo.lookup_backend("aot_eager")(graph, example_inputs)

    def run(*args):
        with NoRawPointers():
            return compiled(*args)

    return run


@torch.compile(backend=checked_backend)
def double(x):
    return x * 2


result = double(torch.ones(3))
