# /// script
# [tool.regtool]
# changes = """The tensor has another layout, and torch no longer warns that nested tensors are a
# prototype."""
# ///
"""Use the jagged layout.

It allows only one ragged dimension.
"""

import torch


@torch.compile(backend="eager")
def activate(batch):
    return batch.relu()


batch = torch.nested.nested_tensor([torch.ones(2, 3), torch.ones(4, 3)], layout=torch.jagged)
result = activate(batch).unbind()
