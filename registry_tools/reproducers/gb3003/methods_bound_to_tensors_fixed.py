# /// script
# [tool.regtool.other-data]
# "combine(Signal([1.0, 2.0]), Signal([3.0, 4.0]))" = [
#     "combine(*[Signal([1.0, -2.0])] * 2)",
#     "combine(Signal([0.0]), Signal([0.0]))",
# ]
# ///
"""Compare the tensors themselves with `is`.

This covers only the receivers. If the functions may differ, compare those too.
"""

import torch


class Signal(torch.Tensor):
    def energy(self):
        return self.square().sum()


@torch.compile(backend="eager")
def combine(x, y):
    return x * 2 if x is y else x + y


result = combine(Signal([1.0, 2.0]), Signal([3.0, 4.0])).tolist()
