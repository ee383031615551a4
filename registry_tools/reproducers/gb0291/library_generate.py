# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# example-of = ["file:transformers/generation/*|transformers/*/generation_* origin:library"]
# mended-by = "compile-parts"
# ///
"""Compiling `generate`, which logs warnings about its options.

`generate` in `transformers` is a Python loop that checks its options, and reads the tokens to know
when to stop. It is not meant to be traced.
"""

import logging

import torch
from torch import nn

logger = logging.getLogger("library")


class Model(nn.Module):  # the library's code
    def __init__(self):
        super().__init__()
        self.embedding = nn.Embedding(8, 8)

    def forward(self, tokens):
        return self.embedding(tokens[-1:]).argmax(-1)

    def generate(self, tokens):
        for _ in range(2):
            tokens = torch.cat([tokens, self(tokens)])
            logger.warning("no attention mask was given")
        return tokens


model = Model()
model.generate = torch.compile(model.generate, backend="eager")
result = model.generate(torch.tensor([3, 5]))
