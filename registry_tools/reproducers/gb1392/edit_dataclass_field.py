# /// script
# dependencies = ["torch>=2.15"]
# ///
"""Changing a `Field` that `dataclasses.fields` returned.

Dynamo knows where these objects come from, but does not register them for changes. It could not
replay the write after the graph has run.
"""

import dataclasses

import torch


@dataclasses.dataclass
class Options:
    scale: float = 2.0


@torch.compile(backend="eager")
def rescale(x, options):
    field = dataclasses.fields(options)[0]
    field.default = 3.0
    return x * field.default


result = rescale(torch.ones(3), Options())
