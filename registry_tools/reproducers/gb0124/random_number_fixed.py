"""Keep the augmentation out of the compiled function.

The results are the same. For the transforms of a library, apply them before the compiled model,
such as in the data loader.
"""

import torch


def crop(image):
    left = torch.randint(3, ()).item()
    return image[left : left + 4]


@torch.compile(backend="eager")
def model(image):
    return image * 2


result = model(crop(torch.arange(8.0)))
