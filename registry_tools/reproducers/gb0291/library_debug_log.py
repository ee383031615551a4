# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# example-of = ["call:debug"]
# mended-by = "in-graph"
# ///
"""Calling a library whose layers write debug messages.

The calls break the graph although nothing is printed at the default level, and in a loop they
leave the whole function uncompiled. `encode` stands for code that you cannot edit.
"""

import logging

import torch
from torch import nn

logger = logging.getLogger("library")
layers = nn.ModuleList(nn.Linear(3, 3) for _ in range(2))


def encode(hidden):
    for index, layer in enumerate(layers):
        logger.debug("entering layer %d", index)
        hidden = layer(hidden)
    return hidden


result = torch.compile(encode, backend="eager")(torch.ones(3))
