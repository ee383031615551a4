"""Denoise a folder of photos one at a time, each at its own size."""

import torch
from torch import nn


class Denoiser(nn.Module):
    def __init__(self, width=8):
        super().__init__()
        self.body = nn.Sequential(
            nn.Conv2d(3, width, 3, padding=1), nn.ReLU(), nn.Conv2d(width, 3, 3, padding=1)
        )

    def forward(self, photo):
        return (photo - self.body(photo)).clamp(0, 1)


def main():
    torch.manual_seed(0)
    sizes = [
        (24, 32),
        (24, 32),
        (24, 40),
        (32, 24),
        (36, 48),
        (20, 30),
        (40, 28),
        (27, 48),
        (30, 20),
    ]
    photos = [torch.rand(3, height, width) for height, width in sizes]
    denoiser = Denoiser().eval()
    denoiser.compile(backend="eager")
    change = 0.0
    with torch.no_grad():
        for photo in photos:
            clean = denoiser(photo.unsqueeze(0))
            change += (clean[0] - photo).abs().mean().item()
    print(change / len(photos))


if __name__ == "__main__":
    main()
