"""`python FILE NAME inference`: an augmentation, a loss or an operation of Kornia."""

import sys

import kornia
import torch

IMAGE = torch.linspace(0, 1, 2 * 3 * 32 * 32).view(2, 3, 32, 32).sin()
POINTS = torch.tensor([[[0.0, 0.0], [9.0, 1.0], [8.0, 9.0], [1.0, 7.0], [4.0, 3.0]]])
LABELS = (IMAGE[:, 0] > 0.4).long()
CALLS = {
    "RandomAffine": lambda: (kornia.augmentation.RandomAffine(20), IMAGE),
    "RandomResizedCrop": lambda: (kornia.augmentation.RandomResizedCrop((16, 16)), IMAGE),
    "RandomErasing": lambda: (kornia.augmentation.RandomErasing(), IMAGE),
    "RandomMixUpV2": lambda: (kornia.augmentation.RandomMixUpV2(), IMAGE),
    "canny": lambda: (kornia.filters.canny, IMAGE),
    "equalize": lambda: (kornia.enhance.equalize, IMAGE),
    "adjust_gamma": lambda: (kornia.enhance.adjust_gamma, IMAGE, torch.tensor([0.5, 2.0])),
    "dice_loss": lambda: (kornia.losses.dice_loss, IMAGE, LABELS),
    "focal_loss": lambda: (kornia.losses.focal_loss, IMAGE, LABELS, 0.5),
    "homography": lambda: (kornia.geometry.find_homography_dlt, POINTS, POINTS * 2),
    "RANSAC": lambda: (kornia.geometry.RANSAC(batch_size=4, max_iter=2), POINTS[0], POINTS[0] + 1),
    "match_snn": lambda: (kornia.feature.match_snn, POINTS[0], POINTS[0] + 0.1),
    "nms": lambda: (
        kornia.geometry.nms,
        torch.cat([POINTS[0], POINTS[0] + 5], 1),
        POINTS[0, :, 0],
        0.5,
    ),
    "mean_iou": lambda: (kornia.metrics.mean_iou, LABELS, LABELS, 2),
}


def main(name, mode):
    torch.manual_seed(0)
    function, *arguments = CALLS[name]()
    torch.compile(function, backend="eager")(*arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
