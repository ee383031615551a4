# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# example-of = ["named:isEnabledFor"]
# ///
"""Guarding debug work with `logger.isEnabledFor`.

The guard is a logger method too, so it breaks the graph although it writes nothing. So does
`getEffectiveLevel`.
"""

import logging

import torch

logger = logging.getLogger("train")


@torch.compile(backend="eager")
def attend(scores):
    weights = scores.softmax(-1)
    if logger.isEnabledFor(logging.DEBUG):
        logger.debug("largest weight: %s", weights.max())
    return weights.cumsum(-1)


result = attend(torch.arange(3.0))
