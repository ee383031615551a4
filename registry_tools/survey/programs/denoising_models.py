"""`python FILE NAME MODE`: the loss or the sampler of denoising-diffusion-pytorch."""

import sys

import denoising_diffusion_pytorch as ddp
import torch


def diffusion(name):
    if name == "GaussianDiffusion1D":
        unet = ddp.Unet1D(8, dim_mults=(1,), channels=2)
        return ddp.GaussianDiffusion1D(unet, seq_length=8, timesteps=2), torch.rand(2, 2, 8)
    elucidated = name == "ElucidatedDiffusion"
    unet = ddp.Unet(8, dim_mults=(1,), random_fourier_features=elucidated)
    steps = {"num_sample_steps": 2} if elucidated else {"timesteps": 50, "sampling_timesteps": 2}
    return getattr(ddp, name)(unet, image_size=8, **steps), torch.rand(2, 3, 8, 8)


def main(name, mode):
    torch.manual_seed(0)
    model, data = diffusion(name)
    if mode == "training":
        torch.compile(model, backend="eager")(data).backward()
    else:
        torch.compile(model.sample, backend="eager")(batch_size=1)


if __name__ == "__main__":
    main(*sys.argv[1:])
