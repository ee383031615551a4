# /// script
# dependencies = ["torch>=2.12"]
# ///
"""Calling `len` on a tensor subclass that overrides `size`.

Dynamo turns `len(x)` into a call of `size` through `__torch_function__`, which would pass over the
subclass's own method. It notices the override and breaks, even where that only forwards the call.
"""

import torch


class Batch(torch.Tensor):
    def size(self, *args):
        return super().size(*args)


@torch.compile(backend="eager")
def average(batch):
    return batch.sum() / len(batch)


result = average(torch.arange(3.0).as_subclass(Batch))
