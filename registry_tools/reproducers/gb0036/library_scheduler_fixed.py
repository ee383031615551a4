"""Compile the denoiser, and leave the scheduler outside.

The results are the same, and nearly all of the work is still compiled. In a pipeline, that is
`pipe.unet` or `pipe.transformer`.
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
denoiser = torch.compile(denoiser, backend="eager")


def denoise(sample, timestep):
    return scheduler.step(denoiser(sample), timestep, sample)


result = denoise(torch.randn(4), scheduler.timesteps[1])
