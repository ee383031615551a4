"""Changing the shape of an input in place.

Methods such as `unsqueeze_`, `squeeze_` and `t_` alter the sizes and strides of the caller's
tensor, which Dynamo does not trace on a graph input. It notices when the method is looked up and
breaks at the call, hence "delayed".
"""

import torch


@torch.compile(backend="eager")
def add_batch_dim(x):
    x.unsqueeze_(0)
    return x * 2


result = add_batch_dim(torch.ones(3))
