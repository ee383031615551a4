# /// script
# [tool.regtool]
# example-of = ["file:diffusers/schedulers/* origin:library"]
# ///
"""Compiling a diffusion scheduler's step, which looks for the timestep in its list.

The schedulers of `diffusers` do their bookkeeping in Python, on the timestep's value. Their step
is a few small operations, so compiling it gains little.
"""

import torch
from torch import nn


class Scheduler:  # the library's code
    timesteps = torch.tensor([900, 600, 300])
    sigmas = torch.tensor([3.0, 2.0, 1.0])

    def step(self, noise, timestep, sample):
        places = (self.timesteps == timestep).nonzero()
        return sample - self.sigmas[places[0]] * noise


denoiser, scheduler = nn.Sequential(nn.Linear(4, 4), nn.SiLU()), Scheduler()


@torch.compile(backend="eager")
def denoise(sample, timestep):
    return scheduler.step(denoiser(sample), timestep, sample)


result = denoise(torch.randn(4), scheduler.timesteps[1])
