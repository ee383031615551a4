"""Passing an instance of your own tuple class as a shape.

Eager accepts any subclass of `tuple`, but Dynamo can write only plain and named tuples into the
graph. The message's debug context lists the arguments: look for the one that is neither a tensor
nor a constant.
"""

import torch


class Resolution(tuple):
    pass


@torch.compile(backend="eager")
def to_image(pixels, resolution):
    return pixels.reshape(resolution) / 255


result = to_image(torch.arange(6.0), Resolution([2, 3]))
