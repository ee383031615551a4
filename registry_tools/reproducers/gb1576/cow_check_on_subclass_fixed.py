"""Pass the plain tensor that holds the data.

`values()` has the rows end to end. Pass `offsets()` as well if the function needs their
boundaries.
"""

import torch


@torch.compile(backend="eager")
def double(values):
    return values * 2, torch._C._is_cow_tensor(values)


rows = [torch.ones(2), torch.ones(3)]
result = double(torch.nested.nested_tensor(rows, layout=torch.jagged).values())
