# /// script
# [tool.regtool]
# changes = """The tensor has another layout, and torch no longer warns that nested tensors are a
# prototype."""
# ///
"""Build a jagged nested tensor, and pass it in.

The jagged layout allows only one dimension to vary between the components.
"""

import torch


@torch.compile(backend="eager")
def double(batch):
    return batch * 2


batch = torch.nested.nested_tensor([torch.ones(2), torch.ones(3)], layout=torch.jagged)
result = double(batch).unbind()
