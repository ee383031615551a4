# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# example-of = ["named:requires_grad named:True"]
# ///
"""Setting `requires_grad` on an input.

Dynamo refuses the assignment because it changes the caller's tensor, which the graph was compiled
to treat as needing no gradient. Wav2Vec2 in `transformers` does this in training, for the sake of
gradient checkpointing, unless its feature encoder is frozen.
"""

import torch


@torch.compile(backend="eager")
def extract(waveform):
    waveform.requires_grad = True
    return waveform[:, None].tanh()


waveform = torch.ones(2, 3)
extract(waveform).sum().backward()
result = waveform.grad
