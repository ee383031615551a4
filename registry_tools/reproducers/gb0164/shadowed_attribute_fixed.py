# /// script
# [tool.regtool]
# changes = """Under Inductor, a backward pass that starts from a gradient of the subclass's type is
# an error."""
# ///
"""Make the override a property.

Readers need no change, but an instance can no longer assign to it without a setter.
"""

import torch


class Image(torch.Tensor):
    @property
    def mode(self):
        return "RGB"


@torch.compile(backend="eager")
def to_gray(image):
    return image.mean(dim=0) if image.mode == "RGB" else image


result = to_gray(torch.ones(3, 2, 2).as_subclass(Image))
