"""Average a classifier's predictions over test-time augmentations given as lambdas."""

import torch
from torch import nn

AUGMENTATIONS = [
    lambda x: x,
    lambda x: x.flip(-1),
    lambda x: x.roll(2, dims=-2),
    lambda x: (x * 1.2).clamp(0, 1),
]


@torch.compile(backend="eager")
def classify(model, images, augment):
    return model(augment(images)).softmax(-1)


torch.manual_seed(0)
model = nn.Sequential(nn.Conv2d(3, 4, 3), nn.ReLU(), nn.Flatten(), nn.Linear(400, 5)).eval()
confidence = []
with torch.no_grad():
    for _ in range(4):
        images = torch.rand(2, 3, 12, 12)
        votes = torch.stack([classify(model, images, augment) for augment in AUGMENTATIONS])
        confidence.append(votes.mean(0).amax(-1))
print(torch.cat(confidence).mean().item())
