# /// script
# [tool.regtool]
# example-of = [
#   "call:max call:int|item shape:number-sized",
#   "call:max call:int word:*size*|*num_*|n_* !shape:number-sliced|assert|if",
# ]
# mended-by = "capture_scalar_outputs"
# ///
"""Working out a size from the largest index.

Pooling over graphs or segments takes `int(index.max()) + 1` as the number of groups, unless it is
told. The layers of PyTorch Geometric do so.
"""

import torch


def pool(x, batch, size=None):  # a library's code, or yours
    size = int(batch.max()) + 1 if size is None else size
    return x.new_zeros(size).index_add(0, batch, x)


@torch.compile(backend="eager")
def readout(x, batch):
    return pool(x.relu(), batch)


result = readout(torch.ones(3), torch.tensor([0, 0, 1]))
