# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Call `super().__init__`.

With several base classes, this runs the next one in the method resolution order, which may not be
the one that was named.
"""

import torch


class TooLongError(Exception):
    def __init__(self, limit):
        super().__init__("too long")
        self.limit = limit


@torch.compile(backend="eager")
def truncate(x):
    try:
        if len(x) > 2:
            raise TooLongError(2)
    except TooLongError as error:
        x = x[: error.limit]
    return x * 2


result = truncate(torch.ones(3))
