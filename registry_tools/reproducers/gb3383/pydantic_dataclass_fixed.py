# /// script
# dependencies = ["pydantic"]
# ///
"""Construct it outside, and pass it in.

Validation still runs, in eager. Reading the fields is traced.
"""

import torch
from pydantic.dataclasses import dataclass


@dataclass
class Settings:
    scale: float


@torch.compile(backend="eager")
def amplify(x, settings):
    return x * settings.scale


result = amplify(torch.ones(3), Settings(scale=2.0))
