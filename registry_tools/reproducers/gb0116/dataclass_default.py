"""Building a dataclass whose field defaults to an object.

Dynamo reaches the default through the generated `__init__` and has no name by which to check it at
later calls. Without one it accepts only types that it knows, and an instance of your own class is
not among them; the code runs in eager.
"""

import dataclasses

import torch


@dataclasses.dataclass(frozen=True)
class Sampling:
    temperature: float = 0.5


@dataclasses.dataclass
class Request:
    logits: torch.Tensor
    sampling: Sampling = Sampling()


@torch.compile(backend="eager")
def probabilities(logits):
    request = Request(logits)
    return (request.logits / request.sampling.temperature).softmax(-1)


result = probabilities(torch.arange(3.0))
