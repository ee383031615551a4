"""Setting `requires_grad` on a view of the input.

Dynamo refuses the assignment because it would make a new autograd leaf in the middle of a graph.
Wav2Vec2 in `transformers` does this in training, for the sake of gradient checkpointing, unless
its feature encoder is frozen.
"""

import torch


@torch.compile(backend="eager")
def extract(waveform):
    waveform.requires_grad = True
    return waveform[:, None].tanh()


waveform = torch.ones(2, 3)
extract(waveform).sum().backward()
result = waveform.grad
