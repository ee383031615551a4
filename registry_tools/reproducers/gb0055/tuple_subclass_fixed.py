"""Convert it to a plain tuple at the call.

Dynamo does the conversion while tracing, so it costs nothing when the graph runs.
"""

import torch


class Resolution(tuple):
    pass


@torch.compile(backend="eager")
def to_image(pixels, resolution):
    return pixels.reshape(tuple(resolution)) / 255


result = to_image(torch.arange(6.0), Resolution([2, 3]))
