"""Train a VAE whose KL weight, a module attribute, rises at each step."""

import torch
import torch.nn.functional as F
from torch import nn


class VAE(nn.Module):
    def __init__(self):
        super().__init__()
        self.encoder = nn.Linear(20, 8)
        self.decoder = nn.Linear(4, 20)
        self.kl_weight = 0.0

    def forward(self, x):
        mean, logvar = self.encoder(x).chunk(2, dim=-1)
        z = mean + torch.randn_like(mean) * (0.5 * logvar).exp()
        kl = -0.5 * (1 + logvar - mean.square() - logvar.exp()).mean()
        return F.mse_loss(self.decoder(z), x) + self.kl_weight * kl


torch.manual_seed(0)
vae = VAE()
compiled_vae = torch.compile(vae, backend="eager")
optimizer = torch.optim.Adam(vae.parameters(), lr=3e-3)
for step, batch in enumerate(torch.randn(20, 16, 20), start=1):
    vae.kl_weight = step / 25
    loss = compiled_vae(batch)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
print(loss.item())
