"""Train a Q-network on samples from a replay buffer that defines its batch type as it samples."""

from collections import namedtuple

import torch
import torch.nn.functional as F
from torch import nn


class ReplayBuffer:
    def __init__(self, size):
        self.storage = {
            "obs": torch.randn(size, 4),
            "action": torch.randint(2, (size, 1)),
            "reward": torch.rand(size),
            "next_obs": torch.randn(size, 4),
        }

    def sample(self, count):
        rows = torch.randint(len(self.storage["obs"]), (count,))
        Batch = namedtuple("Batch", self.storage)
        return Batch(*(column[rows] for column in self.storage.values()))


def td_loss(transitions):
    chosen = q_net(transitions.obs).gather(1, transitions.action).squeeze(1)
    target = transitions.reward + 0.99 * q_net(transitions.next_obs).amax(1).detach()
    return F.smooth_l1_loss(chosen, target)


torch.manual_seed(0)
q_net = nn.Sequential(nn.Linear(4, 16), nn.ReLU(), nn.Linear(16, 2))
optimizer = torch.optim.RMSprop(q_net.parameters(), lr=1e-3)
buffer = ReplayBuffer(200)
td_loss = torch.compile(td_loss, backend="eager")
for _ in range(15):
    loss = td_loss(buffer.sample(16))
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
print(loss.item())
