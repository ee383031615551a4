"""Draw the number outside, and pass the decision in.

Each outcome compiles once. It is safe where this is the function's first draw; otherwise a seed
gives other, equally random, numbers than before.
"""

import torch


@torch.compile(backend="eager")
def augment(image, flip):
    if flip:
        image = image.flip(-1)
    return image * 2


result = augment(torch.arange(4.0), flip=bool(torch.rand([]) < 0.5))
