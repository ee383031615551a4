"""Keep the methods in an ordinary list.

Dynamo then knows where each one came from. `dataclasses.fields` no longer lists them.
"""

import torch


class Scaler:
    def double(self, x):
        return x * 2


class Pipeline:
    stages = [Scaler().double]


@torch.compile(backend="eager")
def run(x):
    for stage in Pipeline.stages:
        x = stage(x)
    return x


result = run(torch.ones(3))
