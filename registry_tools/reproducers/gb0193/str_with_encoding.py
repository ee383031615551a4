# /// script
# dependencies = ["torch<2.15"]
# ///
"""Decoding a `bytearray` with `str(data, encoding)`.

The handler that Dynamo has for `str` takes one argument. A longer call works only when every
argument is a constant, and a `bytearray` is not one.
"""

import torch


@torch.compile(backend="eager")
def reduce(x, header):
    mode = str(header, "ascii")
    return x.sum() if mode == "sum" else x.mean()


result = reduce(torch.ones(3), bytearray(b"sum"))
