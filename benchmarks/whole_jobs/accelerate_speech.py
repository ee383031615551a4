"""Train a speech recogniser with CTC under accelerate, with accumulated gradients."""

import torch
from accelerate import Accelerator
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


class Recogniser(nn.Module):
    def __init__(self):
        super().__init__()
        self.front = nn.Sequential(nn.Conv1d(8, 16, 3, 2, 1), nn.BatchNorm1d(16), nn.GELU())
        self.encoder = nn.GRU(16, 16, batch_first=True, bidirectional=True)
        self.head = nn.Sequential(nn.LayerNorm(32), nn.Dropout(0.1), nn.Linear(32, 10))

    def forward(self, spectrogram):
        frames = self.front(spectrogram).transpose(1, 2)
        frames, _ = self.encoder(frames.float())
        return self.head(frames).log_softmax(-1)


def ctc(scores, letters):
    frames = torch.full((len(letters),), scores.shape[1])
    lengths = torch.full((len(letters),), letters.shape[1])
    return nn.functional.ctc_loss(scores.transpose(0, 1), letters, frames, lengths)


torch.manual_seed(0)
clips = TensorDataset(torch.randn(32, 8, 24), torch.randint(1, 10, (32, 4)))
accelerator = Accelerator(cpu=True, dynamo_backend="eager", gradient_accumulation_steps=2)
model = Recogniser()
model, optimizer, loader = accelerator.prepare(
    model, torch.optim.Adam(model.parameters()), DataLoader(clips, batch_size=4)
)
for spectrogram, letters in loader:
    with accelerator.accumulate(model):
        accelerator.backward(ctc(model(spectrogram), letters))
        optimizer.step()
        optimizer.zero_grad()
model.eval()
with torch.no_grad():
    print(sum(ctc(model(spectrogram), letters).item() for spectrogram, letters in loader))
