"""Move the cause of the first break out of the compiled function.

The context manager itself traces well. The message now appears after the whole function has run.
"""

import torch


class Section:
    def __enter__(self):
        return self

    def __exit__(self, *exc_info):
        return False


@torch.compile(backend="eager")
def encode(x):
    with Section():
        x = x + 1
    return x * 2


result = encode(torch.ones(3))
print("encoded")
