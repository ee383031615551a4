# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Calling a saved base-class method that the subclass overrides.

Dynamo calls a bound C method by looking its name up on the object, which here would find the
override. It has no version of `StringIO.write` of its own to use.
"""

import io

import torch


class Log(io.StringIO):
    def __init__(self):
        super().__init__()
        self.write_raw = super().write

    def write(self, text):
        return self.write_raw(text + "\n")


log = Log()


@torch.compile(backend="eager")
def double(x):
    log.write("doubled")
    return x * 2


y = double(torch.ones(3))
result = y, log.getvalue()
