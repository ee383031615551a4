# /// script
# dependencies = ["torch<2.14"]
# ///
"""Pass the data as a tensor.

Its length is then a size that Dynamo guards on. Building the tensor copies the data.
"""

from array import array

import torch


@torch.compile(backend="eager")
def per_token(loss, tokens):
    return loss / len(tokens)


result = per_token(torch.ones(3), torch.tensor(array("i", [7, 8, 9])))
