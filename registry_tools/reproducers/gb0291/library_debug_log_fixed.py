# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# changes = "Compiled code no longer logs any debug message."
# ///
"""Tell Dynamo to drop `Logger.debug` calls.

In compiled code those messages are lost for every logger, whatever its level; add `logger.debug`
instead to drop one logger's. Name the very method that is called, since Dynamo does not look
inside it.
"""

import logging

import torch
from torch import nn

torch._dynamo.config.ignore_logging_functions.add(logging.Logger.debug)
logger = logging.getLogger("library")
layers = nn.ModuleList(nn.Linear(3, 3) for _ in range(2))


def encode(hidden):
    for index, layer in enumerate(layers):
        logger.debug("entering layer %d", index)
        hidden = layer(hidden)
    return hidden


result = torch.compile(encode, backend="eager")(torch.ones(3))
