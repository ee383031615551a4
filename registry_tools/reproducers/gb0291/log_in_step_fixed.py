"""Return the value, and log it in the caller.

The record is written after the function has finished, and carries the caller's name and line.
"""

import logging

import torch

logger = logging.getLogger("train")


@torch.compile(backend="eager")
def compute_loss(prediction, target):
    error = (prediction - target).square().mean()
    return error + 0.01 * prediction.abs().sum(), error


result, error = compute_loss(torch.ones(3), torch.zeros(3))
logger.info("error: %s", error)
