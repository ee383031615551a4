# /// script
# [tool.regtool]
# changes = "The result has the length that you pass, also where the last graphs are empty."
# ///
"""Pass the size as a Python number.

It must be the one that would have been worked out; a larger one adds empty rows. In PyTorch
Geometric the argument is `size`, `dim_size`, `batch_size` or `max_num_nodes`, and a batch has
`num_graphs`.
"""

import torch


def pool(x, batch, size=None):  # a library's code, or yours
    size = int(batch.max()) + 1 if size is None else size
    return x.new_zeros(size).index_add(0, batch, x)


@torch.compile(backend="eager")
def readout(x, batch, graphs):
    return pool(x.relu(), batch, size=graphs)


result = readout(torch.ones(3), torch.tensor([0, 0, 1]), graphs=2)
