"""Unwrap the tensor before the call.

`as_subclass` shares the data, so nothing is copied. The compiled function no longer sees the
subclass or its attributes.
"""

import torch


class Image(torch.Tensor):
    pass


@torch.compile(backend="eager")
def brighten(image):
    return image * 2


result = brighten(torch.ones(3).as_subclass(Image).as_subclass(torch.Tensor))
