"""Set the flag on the input, before the call.

The caller's tensor now requires a gradient, and gets a `.grad` from the backward pass. If the flag
was there only for checkpointing, `use_reentrant=False` makes it needless.
"""

import torch


@torch.compile(backend="eager")
def extract(waveform):
    return waveform[:, None].tanh()


waveform = torch.ones(2, 3)
waveform.requires_grad = True
extract(waveform).sum().backward()
result = waveform.grad
