"""Train a small translation model on source and target batches padded to separate lengths."""

import torch
import torch.nn.functional as F
from torch import nn


class Translator(nn.Module):
    def __init__(self, vocab=60, dim=16):
        super().__init__()
        self.encode = nn.Embedding(vocab, dim)
        self.decode = nn.Embedding(vocab, dim)
        self.generator = nn.Linear(dim, vocab)

    def forward(self, source, target):
        memory, queries = self.encode(source), self.decode(target[:, :-1])
        context = (queries @ memory.mT / 4).softmax(-1) @ memory
        logits = self.generator(queries + context)
        return F.cross_entropy(logits.flatten(0, 1), target[:, 1:].flatten(), ignore_index=0)


def batches():
    lengths = [
        (9, 11),
        (9, 13),
        (12, 13),
        (12, 15),
        (14, 17),
        (17, 15),
        (18, 21),
        (22, 20),
        (25, 27),
    ]
    for n, m in lengths:
        yield {"source": torch.randint(60, (4, n)), "target": torch.randint(60, (4, m))}


torch.manual_seed(0)
model = torch.compile(Translator(), backend="eager")
optimizer = torch.optim.AdamW(model.parameters(), lr=1e-3)
for batch in batches():
    loss = model(**batch)
    loss.backward()
    nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    optimizer.step()
    optimizer.zero_grad(set_to_none=True)
print(loss.item())
