"""`python FILE NAME training`: a network, a loss or a metric of MONAI."""

import sys

import torch
from monai import losses, metrics
from monai.networks import nets

IMAGE = torch.linspace(0, 9, 2 * 2 * 32 * 32).view(2, 2, 32, 32).sin()
TRUTH = (IMAGE > 0.2).float()
LEVELS = {"channels": (4, 8), "strides": (2,)}
CALLS = {
    "UNet": lambda: (nets.UNet(2, 2, 2, **LEVELS), IMAGE),
    "VQVAE": lambda: (nets.VQVAE(2, 2, 2), IMAGE),
    "VarAutoEncoder": lambda: (
        nets.VarAutoEncoder(2, (2, 32, 32), 2, 4, **{**LEVELS, "strides": (1, 2)}),
        IMAGE,
    ),
    "DiceCELoss": lambda: (losses.DiceCELoss(weight=torch.ones(2)), IMAGE, TRUTH),
    "GeneralizedDiceLoss": lambda: (losses.GeneralizedDiceLoss(), IMAGE, TRUTH),
    "FocalLoss": lambda: (losses.FocalLoss(weight=[1.0, 2.0]), IMAGE, TRUTH),
    "MaskedDiceLoss": lambda: (losses.MaskedDiceLoss(), IMAGE, TRUTH, TRUTH[:, :1]),
    "HausdorffDTLoss": lambda: (losses.HausdorffDTLoss(sigmoid=True), IMAGE, TRUTH),
    "DiceMetric": lambda: (metrics.DiceMetric(), TRUTH, TRUTH),
    "roc_auc": lambda: (metrics.compute_roc_auc, IMAGE.flatten()[::256], TRUTH.flatten()[::256]),
}


def main(name, mode):
    torch.manual_seed(0)
    function, *arguments = CALLS[name]()
    torch.compile(function, backend="eager")(*arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
