"""`python FILE NAME MODE`: a policy of Stable-Baselines3, or with MODE `step`, its update."""

import sys

import torch
from gymnasium import spaces
from stable_baselines3 import a2c, dqn, ppo, sac

BOX = spaces.Box(-1, 1, (4,))
POLICIES = {
    "PPO": (ppo.MlpPolicy, spaces.Discrete(3), {}),
    "A2C": (a2c.MlpPolicy, BOX, {"use_sde": True}),
    "SAC": (sac.MlpPolicy, BOX, {}),
    "DQN": (dqn.MlpPolicy, spaces.Discrete(3), {}),
}


def train(policy):
    @torch.compile(backend="eager")
    def step(observations, actions, returns):
        values, log_prob, entropy = policy.evaluate_actions(observations, actions)
        error = returns - values.flatten()
        loss = (error.square() - error.detach() * log_prob - 0.01 * entropy).mean()
        policy.optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(policy.parameters(), 0.5)
        policy.optimizer.step()
        return loss.item()

    for _ in range(2):
        step(torch.rand(6, 4), torch.randint(3, (6,)), torch.randn(6))


def main(name, mode):
    torch.manual_seed(0)
    kind, actions, options = POLICIES[name]
    policy = kind(BOX, actions, lambda _: 1e-3, net_arch=[8], **options)
    if mode == "step":
        return train(policy)
    with torch.no_grad():
        torch.compile(policy, backend="eager")(torch.rand(2, 4))


if __name__ == "__main__":
    main(*sys.argv[1:])
