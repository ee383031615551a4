# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling a C base class's method that the subclass overrides.

`io.StringIO.write(self, ...)` must bypass the override, and Dynamo has no implementation of the C
method to use in its place.
"""

import io

import torch


class Log(io.StringIO):
    def write(self, text):
        return io.StringIO.write(self, text + "\n")


log = Log()


@torch.compile(backend="eager")
def double(x):
    log.write("doubled")
    return x * 2


y = double(torch.ones(3))
result = y, log.getvalue()
