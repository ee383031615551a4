# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Merge the default and the options into one dictionary first.

The later entry wins without any error, so the options override the default.
"""

import torch


class Options(dict):
    def __iter__(self):
        return iter(sorted(self.keys()))


@torch.compile(backend="eager")
def clip(x, options):
    return torch.clamp(x, **{"min": 0, **options})


result = clip(torch.arange(4.0), Options(min=1, max=2))
