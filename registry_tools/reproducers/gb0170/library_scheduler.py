# /// script
# [tool.regtool]
# example-of = ["file:diffusers/schedulers/* origin:library"]
# ///
"""Compiling a diffusion scheduler's step, which branches on the timestep.

The schedulers of `diffusers` do their bookkeeping in Python, on the timestep's value. Their step
is a few small operations, so compiling it gains little.
"""

import torch
from torch import nn


class Scheduler:  # the library's code
    timesteps = torch.tensor([900, 600, 300])
    sigmas = torch.tensor([3.0, 2.0, 1.0])

    def step(self, noise, timestep, sample):
        sigma = self.sigmas[1] if timestep > 0 else self.sigmas[2]
        return sample - sigma * noise


denoiser, scheduler = nn.Sequential(nn.Linear(4, 4), nn.SiLU()), Scheduler()


@torch.compile(backend="eager")
def denoise(sample, timestep):
    return scheduler.step(denoiser(sample), timestep, sample)


result = denoise(torch.randn(4), scheduler.timesteps[1])
