"""Deleting through `super()` on a module that defines `__getattribute__`.

Dynamo postpones attribute changes until the graph has run, but does not track them for a module
that intercepts every read. A deletion that goes straight to `object.__delattr__` then has nowhere
to be recorded.
"""

import torch
from torch import nn


class Masker(nn.Module):
    def __getattribute__(self, name):
        return super().__getattribute__("mask" if name == "old_mask" else name)

    def clear(self):
        super(nn.Module, self).__delattr__("mask")


@torch.compile(backend="eager")
def finish(x, masker):
    x = x * masker.old_mask
    masker.clear()
    return x


masker = Masker()
masker.mask = torch.ones(3)
result = finish(torch.ones(3), masker), "mask" in vars(masker)
