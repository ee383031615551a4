"""Train a tiny ResNet and validate it after each epoch, at the same batch size."""

import torch
import torch.nn.functional as F
from timm.models.resnet import BasicBlock, ResNet

torch.manual_seed(0)
model = ResNet(BasicBlock, layers=(1, 1, 1, 1), channels=(8, 8, 16, 16), num_classes=4)
optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
model = torch.compile(model, backend="eager")


def make_batches(count):
    return [(torch.randn(4, 3, 32, 32), torch.randint(4, (4,))) for _ in range(count)]


def train_one_epoch(batches):
    model.train()
    for images, labels in batches:
        optimizer.zero_grad()
        F.cross_entropy(model(images), labels).backward()
        optimizer.step()


@torch.no_grad()
def validate(batches):
    model.eval()
    return sum(F.cross_entropy(model(x), y).item() for x, y in batches) / len(batches)


train_batches, val_batches = make_batches(3), make_batches(2)
for _ in range(2):
    train_one_epoch(train_batches)
    val_loss = validate(val_batches)
print(val_loss)
