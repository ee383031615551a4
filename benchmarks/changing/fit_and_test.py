"""Train a classifier with dropout, then test it on data that ends in a short batch."""

import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc1 = nn.Linear(36, 24)
        self.dropout = nn.Dropout(0.25)
        self.fc2 = nn.Linear(24, 10)

    def forward(self, digits):
        hidden = F.relu(self.fc1(digits.flatten(1)))
        return F.log_softmax(self.fc2(self.dropout(hidden)), dim=1)


def fake_digits(count):
    return TensorDataset(torch.rand(count, 6, 6), torch.randint(10, (count,)))


torch.manual_seed(0)
model = torch.compile(Net(), backend="eager")
optimizer = torch.optim.Adadelta(model.parameters())

model.train()
for data, target in DataLoader(fake_digits(130), batch_size=16, shuffle=True, drop_last=True):
    optimizer.zero_grad()
    F.nll_loss(model(data), target).backward()
    optimizer.step()

model.eval()
correct = 0
with torch.no_grad():
    for data, target in DataLoader(fake_digits(55), batch_size=16):
        correct += (model(data).argmax(1) == target).sum().item()
print(correct / 55)
