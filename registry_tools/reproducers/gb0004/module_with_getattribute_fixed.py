"""Replace `__getattribute__` with a property.

Dynamo then tracks the module's attributes. Each name that was redirected needs a property of its
own.
"""

import torch
from torch import nn


class Masker(nn.Module):
    @property
    def old_mask(self):
        return self.mask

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
