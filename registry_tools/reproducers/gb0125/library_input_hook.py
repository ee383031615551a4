# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# example-of = ["in:make_inputs_require_grad* call:requires_grad_"]
# ///
"""Gradient checkpointing in transformers or PEFT, which hooks the embeddings.

`enable_input_require_grads` adds a hook that calls `requires_grad_()` on their output. Only
reentrant checkpointing needs that, to reach adapters behind frozen layers.
"""

import torch
from torch import nn
from torch.utils.checkpoint import checkpoint


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(5, 4).requires_grad_(False)
        self.adapter = nn.Linear(4, 4)

    def enable_input_require_grads(self):
        def make_inputs_require_grads(module, inputs, output):
            output.requires_grad_(True)

        self.embed.register_forward_hook(make_inputs_require_grads)

    def gradient_checkpointing_enable(self):
        self.enable_input_require_grads()

    def forward(self, tokens):
        hidden = self.embed(tokens)
        return checkpoint(self.adapter, hidden, use_reentrant=False), hidden


model = Model()
model.gradient_checkpointing_enable()
output, _ = torch.compile(model, backend="eager")(torch.arange(3))
output.sum().backward()
result = output, model.adapter.weight.grad
