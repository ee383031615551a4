"""Train a UNet of diffusers with an average of its weights, and sample from it with DDIM."""

import torch
from diffusers import DDIMScheduler, UNet2DModel
from diffusers.training_utils import EMAModel

torch.manual_seed(0)
unet = UNet2DModel(
    sample_size=8,
    in_channels=1,
    out_channels=1,
    layers_per_block=1,
    block_out_channels=(8,),
    down_block_types=("DownBlock2D",),
    up_block_types=("UpBlock2D",),
    norm_num_groups=2,
    add_attention=False,
)
average, scheduler = EMAModel(unet.parameters()), DDIMScheduler(num_train_timesteps=100)
optimizer = torch.optim.AdamW(unet.parameters())


@torch.compile(backend="eager")
def denoising_loss(images):
    noise, times = torch.randn_like(images), torch.randint(100, (len(images),))
    with torch.autocast("cpu", torch.bfloat16):
        guess = unet(scheduler.add_noise(images, noise, times), times).sample
        print("largest prediction", guess.abs().max())
        return torch.nn.functional.mse_loss(guess, noise)


for images in torch.rand(6, 4, 1, 8, 8):
    denoising_loss(images).backward()
    optimizer.step()
    optimizer.zero_grad()
    average.step(unet.parameters())

average.copy_to(unet.parameters())
unet.eval()
scheduler.set_timesteps(4)
images = torch.randn(2, 1, 8, 8)
with torch.inference_mode():
    for time in scheduler.timesteps:
        images = scheduler.step(unet(images, time).sample, time, images).prev_sample
print(images.std().item())
