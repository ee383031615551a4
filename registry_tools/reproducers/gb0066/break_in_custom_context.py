# /// script
# [tool.regtool]
# mended-by = "in-graph"
# ///
"""A graph break inside a `with` block of your own context manager.

Dynamo can leave and re-enter torch's own context managers around a break, but not one with
arbitrary `__enter__` and `__exit__` code. The `print` is the first cause; the `with` makes it cost
the whole function.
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
        print("encoded")
    return x * 2


result = encode(torch.ones(3))
