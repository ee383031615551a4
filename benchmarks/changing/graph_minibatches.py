"""Train GraphSAGE on batches of graphs with different numbers of nodes and edges."""

import torch
import torch.nn.functional as F
from torch_geometric.data import Data
from torch_geometric.loader import DataLoader
from torch_geometric.nn import SAGEConv


class Sage(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.conv1 = SAGEConv(6, 12)
        self.conv2 = SAGEConv(12, 3)

    def forward(self, node_features, edge_index):
        return self.conv2(self.conv1(node_features, edge_index).relu(), edge_index)


def random_graph(nodes):
    edge_index = torch.randint(nodes, (2, 3 * nodes))
    return Data(x=torch.randn(nodes, 6), edge_index=edge_index, y=torch.randint(3, (nodes,)))


torch.manual_seed(0)
graphs = [random_graph(nodes) for nodes in torch.randint(8, 30, (40,)).tolist()]
model = torch.compile(Sage(), backend="eager")
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for data in DataLoader(graphs, batch_size=4):
    optimizer.zero_grad()
    loss = F.cross_entropy(model(data.x, data.edge_index), data.y)
    loss.backward()
    optimizer.step()
print(loss.item())
