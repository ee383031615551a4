"""Train a text classifier on batches padded to their longest sentence."""

import torch
import torch.nn.functional as F
from torch import nn
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import DataLoader


class Classifier(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(100, 16, padding_idx=0)
        self.head = nn.Linear(16, 3)

    def forward(self, tokens, mask):
        hidden = self.embed(tokens) * mask.unsqueeze(-1)
        return self.head(hidden.sum(1) / mask.sum(1, keepdim=True))


def collate(samples):
    sentences, labels = zip(*samples, strict=True)
    tokens = pad_sequence(sentences, batch_first=True)
    return tokens, tokens != 0, torch.tensor(labels)


torch.manual_seed(0)
lengths = torch.randint(5, 40, (48,)).tolist()
dataset = [(torch.randint(1, 100, (n,)), n % 3) for n in lengths]
model = torch.compile(Classifier(), backend="eager")
optimizer = torch.optim.Adam(model.parameters(), lr=1e-2)
for tokens, mask, labels in DataLoader(dataset, batch_size=4, collate_fn=collate):
    loss = F.cross_entropy(model(tokens, mask), labels)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
print(loss.item())
