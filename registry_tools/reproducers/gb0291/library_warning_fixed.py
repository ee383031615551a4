# /// script
# dependencies = ["torch>=2.11"]
# [tool.regtool]
# changes = "Compiled code no longer logs that logger's warnings."
# ///
"""Tell Dynamo to drop the calls of that logger's method.

The results are the same, but the warning is no longer printed from compiled code. For
`warning_once`, name that method.
"""

import logging

import torch

logger = logging.getLogger("library")


def loss_of(logits):  # the library's code
    logger.warning("no loss type was set, so the default is used")
    return logits.logsumexp(-1)


torch._dynamo.config.ignore_logging_functions.add(logger.warning)
result = torch.compile(lambda x: loss_of(x * 2), backend="eager")(torch.ones(3))
