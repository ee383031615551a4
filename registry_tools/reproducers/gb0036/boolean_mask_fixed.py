"""Zero the unwanted elements, and divide by the count.

Every shape is now fixed, at the price of summing over the padding too. Use `torch.where`, not a
product with the mask, which would let a NaN or an infinity in the padding through.
"""

import torch


@torch.compile(backend="eager")
def mean_loss(losses, labels):
    mask = labels != -100
    return torch.where(mask, losses, 0).sum() / mask.sum()


result = mean_loss(torch.tensor([0.5, 1.5, 9.0]), torch.tensor([3, 7, -100]))
