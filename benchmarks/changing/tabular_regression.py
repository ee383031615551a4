"""Fit an MLP to a table whose row count is not a multiple of the batch size."""

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


class Trainer:
    def __init__(self, model):
        self.model = model
        self.criterion = nn.MSELoss()
        self.optimizer = torch.optim.SGD(model.parameters(), lr=0.05)

    @torch.compile(backend="eager")
    def compute_loss(self, features, targets):
        return self.criterion(self.model(features).squeeze(-1), targets)

    def fit(self, loader, epochs):
        for _ in range(epochs):
            for features, targets in loader:
                self.optimizer.zero_grad()
                loss = self.compute_loss(features, targets)
                loss.backward()
                self.optimizer.step()
        return loss.item()


if __name__ == "__main__":
    torch.manual_seed(0)
    table = torch.randn(150, 10)
    loader = DataLoader(TensorDataset(table, table[:, :3].sum(1)), batch_size=32, shuffle=True)
    trainer = Trainer(nn.Sequential(nn.Linear(10, 24), nn.ReLU(), nn.Linear(24, 1)))
    print(trainer.fit(loader, epochs=3))
