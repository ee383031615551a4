"""`python FILE MODEL MODE`: a model or layer of PyTorch Geometric, on a batch of two graphs."""

import sys

import torch
from torch_geometric import nn

STACKS = ("GCN", "GraphSAGE", "GIN", "GAT", "EdgeCNN")
SIZES = {"ChebConv": (8, 8, 2), "APPNP": (2, 0.1), "RGCNConv": (8, 8, 2), "GatedGraphConv": (8, 2)}


class Network(torch.nn.Module):
    def __init__(self, name):
        super().__init__()
        self.name = name
        self.first = torch.nn.Linear(8, 8)
        if name in STACKS:
            self.layer = getattr(nn, name)(8, 8, 2)
        elif name == "GPSConv":
            self.layer = nn.GPSConv(8, nn.SAGEConv(8, 8))
        elif name == "Set2Set":
            self.layer = nn.Set2Set(8, 2)
        elif name.endswith(("Pooling", "Norm")):
            self.layer = getattr(nn, name)(8)
        elif name[0].isupper():
            self.layer = getattr(nn, name)(*SIZES.get(name, (8, 8)))

    def forward(self, x, edges, batch):
        x = self.first(x)
        if self.name == "global_mean_pool":
            return nn.global_mean_pool(x, batch)
        if self.name.endswith("Pooling"):
            return self.layer(x, edges, batch=batch)[0]
        if self.name.endswith(("Norm", "Set")):
            return self.layer(x, batch)
        if self.name == "GPSConv":
            return self.layer(x, edges, batch)
        if self.name == "RGCNConv":
            return self.layer(x, edges, edges[0] % 2)
        return self.layer(x, edges)


def main(name, mode):
    torch.manual_seed(0)
    training = mode == "training"
    edges = torch.tensor([[0, 1, 1, 2, 3, 4, 4, 5], [1, 0, 2, 1, 4, 3, 5, 4]])
    model = torch.compile(Network(name).train(training), backend="eager")
    with torch.set_grad_enabled(training):
        output = model(torch.randn(6, 8), edges, torch.tensor([0, 0, 0, 1, 1, 1]))
    if training:
        output.sum().backward()


if __name__ == "__main__":
    main(*sys.argv[1:])
