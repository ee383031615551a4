# /// script
# [tool.regtool]
# changes = "The warning is no longer logged."
# ///
"""Pass the option that the warning asks for.

Dynamo traces only the branch that is taken, so the logger call is never reached, and the library
needs no change.
"""

import logging

import torch

logger = logging.getLogger("library")


@torch.compile(backend="eager")
def forward(hidden, use_cache=True, checkpointing=False):
    if checkpointing and use_cache:
        logger.warning("checkpointing turns the cache off")
        use_cache = False
    return hidden.tanh(), hidden if use_cache else None


result = forward(torch.ones(3), use_cache=False, checkpointing=True)
