"""Learn to walk along a corridor with DQN, and an exploration rate that decays."""

import copy
import random

import torch
from torch import nn

random.seed(0)
torch.manual_seed(0)
online = nn.Sequential(nn.Linear(6, 32), nn.ReLU(), nn.Linear(32, 2))
target, cells = copy.deepcopy(online), torch.eye(6)
optimizer = torch.optim.Adam(online.parameters())


@torch.compile(backend="aot_eager")
def temporal_difference(replayed):
    before, actions, after = (torch.tensor(column) for column in zip(*replayed, strict=True))
    with torch.no_grad():
        wanted = (after == 5) + 0.9 * target(cells[after]).amax(-1)
    return nn.functional.huber_loss(online(cells[before]).gather(1, actions[:, None])[:, 0], wanted)


def walk(place, exploration):
    with torch.no_grad():
        action = int(online(cells[place]).argmax())
    if random.random() < exploration:
        action = random.randrange(2)
    return place, action, max(0, place + 2 * action - 1)


memory, place = [], 0
for step in range(14):
    memory.append(walk(place, 1 - step / 20))
    place = memory[-1][2] % 5
    temporal_difference(random.sample(memory, min(len(memory), 32))).backward()
    optimizer.step()
    optimizer.zero_grad()
    if step % 5 == 0:
        target.load_state_dict(online.state_dict())
print([walk(place, 0)[1] for place in range(5)])
