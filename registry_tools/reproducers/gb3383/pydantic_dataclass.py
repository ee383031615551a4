# /// script
# dependencies = ["torch>=2.12", "pydantic"]
# ///
"""Constructing a Pydantic dataclass in a compiled function.

Pydantic's compiled validator fills in the fields, where Dynamo cannot see it. Tracing the
constructor would leave an object with no fields.
"""

import torch
from pydantic.dataclasses import dataclass


@dataclass
class Settings:
    scale: float


@torch.compile(backend="eager")
def amplify(x):
    settings = Settings(scale=2.0)
    return x * settings.scale


result = amplify(torch.ones(3))
