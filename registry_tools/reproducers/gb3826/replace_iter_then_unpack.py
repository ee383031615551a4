# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Replacing the `__iter__` of a `dict` subclass, then unpacking an instance with `**`.

How Python expands `**options` depends on whether the class overrides `__iter__`. Dynamo has only
noted the assignment for later, so the real class would give it the wrong answer.
"""

import torch


class Options(dict):
    pass


def sorted_keys(options):
    return iter(sorted(options.keys()))


@torch.compile(backend="eager")
def clip(x, options):
    Options.__iter__ = sorted_keys
    return torch.clamp(x, **options)


result = clip(torch.arange(4.0), Options(min=1, max=2))
