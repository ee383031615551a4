# /// script
# dependencies = ["torch!=2.10.*,!=2.11.*,!=2.12.*"]
# ///
"""Pass the object explicitly.

Dynamo then watches it being built. The call has to repeat the default; a
`default_factory=Sampling` does not help, as it breaks under another id.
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
    request = Request(logits, Sampling())
    return (request.logits / request.sampling.temperature).softmax(-1)


result = probabilities(torch.arange(3.0))
