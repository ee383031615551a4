# /// script
# [tool.regtool]
# changes = """Under Inductor, a backward pass that starts from a gradient of the subclass's type is
# an error."""
# ///
"""Read `shape[0]` instead of calling `len`.

The subclass stays as it is. Any other `len` of it in compiled code has to change too.
"""

import torch


class Batch(torch.Tensor):
    def size(self, *args):
        return super().size(*args)


@torch.compile(backend="eager")
def average(batch):
    return batch.sum() / batch.shape[0]


result = average(torch.arange(3.0).as_subclass(Batch))
