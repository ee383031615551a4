# /// script
# [tool.regtool]
# mended-by = "in-graph"
# ///
"""Putting code that cannot be traced in a module's `__getattribute__`.

Dynamo inlines the method to find an attribute, and cannot resume in the middle of a look-up. This
id belongs to modules that are specialized, which `torch.compile` does only if they set the
undocumented `torchdynamo_force_dynamic = False`.
"""

import torch
from torch import nn


class Scaler(nn.Module):
    torchdynamo_force_dynamic = False

    def __getattribute__(self, name):
        if name == "gain":
            print("gain is deprecated")
            return 2.0
        return super().__getattribute__(name)


scaler = Scaler()


@torch.compile(backend="eager")
def amplify(x):
    return x * scaler.gain


result = amplify(torch.ones(3))
