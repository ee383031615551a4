# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Write to the stream outside the compiled function.

The text is written after the computation, not in the middle of it.
"""

import io

import torch


class Log(io.StringIO):
    def write(self, text):
        return io.StringIO.write(self, text + "\n")


log = Log()


@torch.compile(backend="eager")
def double(x):
    return x * 2


y = double(torch.ones(3))
log.write("doubled")
result = y, log.getvalue()
