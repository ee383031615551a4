"""Shadowing a tensor attribute with a class constant in a subclass.

`torch.Tensor` has a `mode` method already, so this constant overrides it. Dynamo follows an
override that is a function, a property or a class method, and no other kind.
"""

import torch


class Image(torch.Tensor):
    mode = "RGB"


@torch.compile(backend="eager")
def to_gray(image):
    return image.mean(dim=0) if image.mode == "RGB" else image


result = to_gray(torch.ones(3, 2, 2).as_subclass(Image))
