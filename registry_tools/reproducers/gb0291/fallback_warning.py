# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# example-of = ["call:warning|warning_once word:use_cache"]
# mended-by = "in-graph"
# ///
"""Passing options that make a model log a warning and correct them.

The warning is a logger call in `forward`, and a `warning_once` breaks the graph just the same.
Models in `transformers` do this when gradient checkpointing meets `use_cache=True`.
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


result = forward(torch.ones(3), checkpointing=True)
