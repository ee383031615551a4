"""Train a class-conditional denoiser under autocast, and sample with classifier-free guidance."""

import torch
from diffusers import DDPMScheduler
from torch import nn

NO_CLASS = 4


class Denoiser(nn.Module):
    def __init__(self):
        super().__init__()
        self.classes = nn.Embedding(NO_CLASS + 1, 8)
        self.times = nn.Embedding(50, 8)
        self.stem = nn.Conv2d(1, 8, 3, padding=1)
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.GroupNorm(2, 8), nn.SiLU(), nn.Conv2d(8, 8, 3, padding=1))
            for _ in range(3)
        )
        self.out = nn.Conv2d(8, 1, 1)

    def forward(self, images, times, labels):
        hidden = self.stem(images)
        if self.training and torch.rand(1) < 0.2:
            labels = torch.full_like(labels, NO_CLASS)
        condition = (self.classes(labels) + self.times(times))[:, :, None, None]
        for block in self.blocks:
            hidden = hidden + block(hidden + condition)
        return self.out(hidden)


torch.manual_seed(0)
scheduler = DDPMScheduler(num_train_timesteps=50)
model = torch.compile(Denoiser(), backend="aot_eager")
optimizer = torch.optim.AdamW(model.parameters())
for _ in range(15):
    images, noise = torch.rand(2, 6, 1, 8, 8)
    times, labels = torch.randint(50, (6,)), torch.randint(NO_CLASS, (6,))
    with torch.autocast("cpu", torch.bfloat16):
        guess = model(scheduler.add_noise(images, noise, times), times, labels)
    nn.functional.mse_loss(guess.float(), noise).backward()
    optimizer.step()
    optimizer.zero_grad()

model.eval()
scheduler.set_timesteps(5)
images, labels = torch.randn(2, 1, 8, 8), torch.tensor([0, 1, NO_CLASS, NO_CLASS])
with torch.no_grad():
    for time in scheduler.timesteps:
        guided, free = model(images.repeat(2, 1, 1, 1), time.repeat(4), labels).chunk(2)
        images = scheduler.step(free + 3 * (guided - free), time, images).prev_sample
print(images.std().item())
