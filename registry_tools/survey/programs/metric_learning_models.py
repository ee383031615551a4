"""`python FILE NAME training`: a loss or a miner of PyTorch Metric Learning."""

import sys

import torch
from pytorch_metric_learning import losses, miners

SIZES = {"ArcFaceLoss": (3, 4), "ProxyAnchorLoss": (3, 4)}


def main(name, mode):
    torch.manual_seed(0)
    function = getattr(miners if name.endswith("Miner") else losses, name)(*SIZES.get(name, ()))
    embeddings, labels = torch.randn(6, 4, requires_grad=True), torch.tensor([0, 0, 1, 1, 2, 2])
    torch.compile(function, backend="eager")(embeddings, labels)


if __name__ == "__main__":
    main(*sys.argv[1:])
