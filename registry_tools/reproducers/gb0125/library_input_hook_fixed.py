# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# changes = "The output of frozen embeddings no longer requires a gradient."
# ///
"""With `use_reentrant=False`, keep the hook from being added.

Do so on the base model, before `get_peft_model` and Trainer. With `use_reentrant=True` the hook
must stay: without it, the adapters get no gradients.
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
model.enable_input_require_grads = lambda: None
model.gradient_checkpointing_enable()
output, _ = torch.compile(model, backend="eager")(torch.arange(3))
output.sum().backward()
result = output, model.adapter.weight.grad
