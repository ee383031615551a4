"""`python FILE NAME training`: a loss of PyTorch Image Quality."""

import sys

import piq
import torch


def main(name, mode):
    torch.manual_seed(0)
    prediction, target = torch.rand(2, 3, 48, 48, requires_grad=True), torch.rand(2, 3, 48, 48)
    torch.compile(getattr(piq, name)(), backend="eager")(prediction, target).backward()


if __name__ == "__main__":
    main(*sys.argv[1:])
