# /// script
# [tool.regtool]
# changes = "A later change of the log level is not noticed."
# ///
"""Check the level outside, and branch on the answer.

A later change of level goes unnoticed until you set `verbose` again. With it on, the `debug` call
is reached and breaks the graph.
"""

import logging

import torch

logger = logging.getLogger("train")
verbose = logger.isEnabledFor(logging.DEBUG)


@torch.compile(backend="eager")
def attend(scores):
    weights = scores.softmax(-1)
    if verbose:
        logger.debug("largest weight: %s", weights.max())
    return weights.cumsum(-1)


result = attend(torch.arange(3.0))
