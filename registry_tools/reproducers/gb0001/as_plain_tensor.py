"""Unwrapping a subclass with `as_subclass(torch.Tensor)`.

Dynamo follows `as_subclass` only to a user's subclass that does not define `__torch_dispatch__`.
`torch.Tensor` itself does not count as one.
"""

import torch


class Image(torch.Tensor):
    pass


@torch.compile(backend="eager")
def brighten(image):
    return image.as_subclass(torch.Tensor) * 2


result = brighten(torch.ones(3).as_subclass(Image))
