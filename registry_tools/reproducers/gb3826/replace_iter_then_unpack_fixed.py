# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Change the class before the compiled function runs.

The new order applies from start-up, not from the first call.
"""

import torch


class Options(dict):
    pass


def sorted_keys(options):
    return iter(sorted(options.keys()))


Options.__iter__ = sorted_keys


@torch.compile(backend="eager")
def clip(x, options):
    return torch.clamp(x, **options)


result = clip(torch.arange(4.0), Options(min=1, max=2))
