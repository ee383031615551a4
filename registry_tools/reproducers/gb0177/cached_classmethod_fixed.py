"""Drop the cache from the class method.

Compiled code evaluates it once, while tracing. Eager callers now run it every time.
"""

import torch


class Quantized(torch.Tensor):
    @classmethod
    def levels(cls):
        return 2**8


@torch.compile(backend="eager")
def dequantize(x):
    return x / x.levels()


result = dequantize(torch.ones(3).as_subclass(Quantized)).tolist()
