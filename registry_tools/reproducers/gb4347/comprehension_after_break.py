# /// script
# dependencies = ["torch>=2.13,<2.14"]
# requires-python = "<3.12"
# [tool.regtool]
# example-of = ["in:<*comp>|<genexpr>"]
# mended-by = "capture_scalar_outputs"
# ///
"""Running a comprehension in a function that another break left uncompiled.

Up to Python 3.11 a comprehension is a function of its own, which Dynamo then tries to compile with
a half-used iterator as its argument. The id is then only a side effect, common with `transformers`
models: look for the earlier break in the log.
"""

import torch


@torch.compile(backend="eager")
def normalize(losses):
    total = 0.0
    for loss in losses.values():
        total += loss.item()
    return {name: losses[name] / total for name in losses}


result = normalize({"box": torch.tensor(0.5), "class": torch.tensor(1.5)})
