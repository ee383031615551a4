"""Clone the component before the call.

That costs a copy, and writes to it no longer reach the nested tensor.
"""

import torch


@torch.compile(backend="eager")
def activate(sequence):
    return sequence.relu()


batch = torch.nested.nested_tensor([torch.ones(2, 3), torch.ones(4, 3)])
result = activate(batch.unbind()[0].clone())
