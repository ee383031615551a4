"""Distil a teacher into a student with a cooling temperature and a short last batch."""

import torch
import torch.nn.functional as F
from torch import nn

torch.manual_seed(0)
teacher = nn.Sequential(nn.Linear(12, 32), nn.ReLU(), nn.Linear(32, 5)).requires_grad_(False)
student = nn.Linear(12, 5)
optimizer = torch.optim.SGD(student.parameters(), lr=0.1)


@torch.compile(backend="eager")
def distillation_loss(inputs, temperature):
    soft_targets = F.softmax(teacher(inputs) / temperature, dim=-1)
    log_probs = F.log_softmax(student(inputs) / temperature, dim=-1)
    return -(soft_targets * log_probs).sum(-1).mean()


loader = torch.utils.data.DataLoader(torch.randn(42, 12), batch_size=16)
for epoch in range(10):
    temperature = 4.0 * 0.9**epoch
    for inputs in loader:
        loss = distillation_loss(inputs, temperature=temperature)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
print(loss.item())
