"""Read the attribute outside, and pass its value in.

The message is still printed at every read, but no longer from compiled code.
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
def amplify(x, gain):
    return x * gain


result = amplify(torch.ones(3), scaler.gain)
