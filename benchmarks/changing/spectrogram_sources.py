"""Tag spectrograms from two sources, one of which stores time first and is transposed."""

import torch
from torch import nn

MELS, FRAMES = 12, 30


class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(MELS, 8, kernel_size=3)
        self.head = nn.Linear(8, 4)

    def forward(self, spectrogram):
        return self.head(self.conv(spectrogram).relu().amax(-1)).sigmoid()


def clips():
    for _ in range(6):
        yield torch.randn(2, MELS, FRAMES)
        yield torch.randn(2, FRAMES, MELS).transpose(1, 2)


torch.manual_seed(0)
tagger = torch.compile(Tagger().eval(), backend="eager")
with torch.no_grad():
    tags = torch.cat([tagger(clip) for clip in clips()])
print(tags.mean().item())
