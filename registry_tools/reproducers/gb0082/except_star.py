# /// script
# requires-python = ">=3.11"
# ///
"""Handling an exception with `except*`.

`except*` compiles to bytecode instructions for which Dynamo has no handler. It meets them only
when the `try` body raises while tracing.
"""

import torch


@torch.compile(backend="eager")
def rescale(x, settings):
    try:
        scale = settings["scale"]
    except* KeyError:
        scale = 2.0
    return x * scale


result = rescale(torch.ones(3), {})
