"""Steer points to the origin with PPO, compiling both the policy and the update."""

import torch
from torch import nn

torch.manual_seed(0)
actor = nn.Sequential(nn.Linear(2, 16), nn.Tanh(), nn.Linear(16, 2))
critic = nn.Sequential(nn.Linear(2, 16), nn.Tanh(), nn.Linear(16, 1))
optimizer = torch.optim.SGD([*actor.parameters(), *critic.parameters()], lr=1e-3)


def log_probability(states, actions):
    return -0.5 * (actions - actor(states)).square().sum(-1)


@torch.compile(backend="eager")
def act(states, explore):
    actions = actor(states)
    if explore:
        actions = actions + torch.randn_like(actions)
    return actions, log_probability(states, actions)


@torch.compile(backend="eager")
def update(states, actions, old, rewards):
    for rows in torch.randperm(len(states)).chunk(4):
        advantage = rewards[rows] - critic(states[rows])[:, 0]
        ratio = (log_probability(states[rows], actions[rows]) - old[rows]).exp()
        gain = torch.min(ratio * advantage.detach(), ratio.clamp(0.8, 1.2) * advantage.detach())
        loss = advantage.square().mean() - gain.mean()
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()


def rollout(environments, explore):
    states, steps = torch.randn(environments, 2), []
    with torch.no_grad():
        for _ in range(8):
            actions, old = act(states, explore)
            following = states + 0.1 * actions
            steps.append((states, actions, old, -following.norm(dim=-1)))
            states = following
    return [torch.cat(column) for column in zip(*steps, strict=True)]


for _ in range(4):
    update(*rollout(4, explore=True))
print(rollout(1, explore=False)[-1].mean().item())
