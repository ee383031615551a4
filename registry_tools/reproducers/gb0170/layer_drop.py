# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# example-of = [
#   "word:*layerdrop*|skip_the_layer|*layer_drop*|to_drop shape:if",
#   "fed:rand shape:in-loop shape:skips|runs-layers",
#   "call:rand shape:in-loop shape:skips|runs-layers",
# ]
# ///
"""Skipping a layer at random (LayerDrop).

`torch.rand([])` is a tensor, so the test is a branch on data, and inside the loop over layers it
leaves the whole `forward` uncompiled. Wav2Vec2 in `transformers` does this in training; there, set
`layerdrop=0.0` in the config, or compile each layer and not the model.
"""

import torch
from torch import nn

layers = nn.ModuleList(nn.Linear(3, 3) for _ in range(4))


@torch.compile(backend="eager")
def encode(hidden):
    for layer in layers:
        if torch.rand([]) >= 0.5:
            hidden = layer(hidden)
    return hidden


x = torch.ones(3, requires_grad=True)
y = encode(x)
result = y, torch.autograd.grad(y.sum(), x)
