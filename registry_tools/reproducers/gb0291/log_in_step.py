# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# first = true
# example-of = [
#   "call:info|warning|error|log origin:user",
#   "named:Logger !origin:* !named:isEnabledFor",
# ]
# mended-by = "in-graph"
# ///
"""Logging the loss from a compiled step.

Dynamo does not look inside a `logging.Logger` method, so the call breaks the graph even when the
logger's level would drop the message. Turning the logging down therefore does not help.
"""

import logging

import torch

logger = logging.getLogger("train")


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    error = (prediction - target).square().mean()
    logger.info("error: %s", error)
    return error + 0.01 * prediction.abs().sum()


result = compute_loss(torch.ones(3), torch.zeros(3))
