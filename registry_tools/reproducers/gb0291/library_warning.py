# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# example-of = ["origin:library call:warning|warning_once|warn|info"]
# mended-by = "in-graph"
# ///
"""Calling a library whose model logs a warning.

GPT-2 in `transformers`, for one, warns that its config names no loss. Read the warning first:
doing what it asks often removes the call.
"""

import logging

import torch

logger = logging.getLogger("library")


def loss_of(logits):  # the library's code
    logger.warning("no loss type was set, so the default is used")
    return logits.logsumexp(-1)


result = torch.compile(lambda x: loss_of(x * 2), backend="eager")(torch.ones(3))
