"""Let the class return an instance when it is called with no arguments.

Code that took `None` to mean "no options" has to test for an empty namespace instead.
"""

import copy
from types import SimpleNamespace

import torch


class Options(SimpleNamespace):
    pass


defaults = Options(scale=2, shift=1)


@torch.compile(backend="eager")
def transform(x):
    options = copy.replace(defaults, scale=3)
    return x * options.scale + options.shift


result = transform(torch.ones(3))
