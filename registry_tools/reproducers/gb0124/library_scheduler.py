# /// script
# [tool.regtool]
# example-of = ["file:diffusers/schedulers/* origin:library"]
# mended-by = "capture_scalar_outputs"
# ///
"""Compiling a diffusion scheduler's step, which keeps its position as a number.

The schedulers of `diffusers` do their bookkeeping in Python, on the timestep's value. Their step
is a few small operations, so compiling it gains little.
"""

import torch
from torch import nn


class Scheduler:  # the library's code
    timesteps = torch.tensor([900, 600, 300])
    sigmas = torch.tensor([3.0, 2.0, 1.0])

    def step(self, noise, timestep, sample):
        self.position = (self.timesteps == timestep).int().argmax().item()
        return sample - self.sigmas[self.position] * noise


denoiser, scheduler = nn.Sequential(nn.Linear(4, 4), nn.SiLU()), Scheduler()


@torch.compile(backend="eager")
def denoise(sample, timestep):
    return scheduler.step(denoiser(sample), timestep, sample)


result = denoise(torch.randn(4), scheduler.timesteps[1])
