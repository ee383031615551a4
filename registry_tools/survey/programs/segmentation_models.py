"""`python FILE NAME training`: a loss of Segmentation Models PyTorch, with an ignored class."""

import sys

import torch
from segmentation_models_pytorch import losses


def main(name, mode):
    torch.manual_seed(0)
    loss = getattr(losses, name)("multiclass", ignore_index=2)
    logits, labels = torch.randn(2, 3, 4, 4, requires_grad=True), torch.randint(3, (2, 4, 4))
    torch.compile(loss, backend="eager")(logits, labels)


if __name__ == "__main__":
    main(*sys.argv[1:])
