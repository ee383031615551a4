"""Train a small convolutional network at a different resolution each step, with static shapes."""

import random

import torch
import torch.nn.functional as F
from torch import nn


class ConvNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem = nn.Conv2d(3, 8, 3, stride=2, padding=1)
        self.conv = nn.Conv2d(8, 8, 3, padding=1)
        self.fc = nn.Linear(8, 5)

    def forward(self, images):
        features = F.silu(self.conv(F.silu(self.stem(images))))
        return self.fc(features.mean((2, 3)))


random.seed(0)
torch.manual_seed(0)
model = ConvNet()
optimizer = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.9)
model = torch.compile(model, backend="eager", dynamic=False)

scales = list(range(16, 64, 4))
for _epoch in range(2):
    random.shuffle(scales)
    for size in scales:
        images = F.interpolate(torch.rand(4, 3, 32, 32), size=size, mode="bilinear")
        loss = F.cross_entropy(model(images), torch.randint(5, (4,)))
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
print(loss.item())
