# /// script
# [tool.regtool]
# compiles = 2
# ///
"""Pass one tensor in place of the list.

Its size becomes dynamic at the second compile. For a long history, fill a tensor of fixed size
instead.
"""

import torch


@torch.compile(backend="eager")
def recall(history):
    return history.mean(0)


history = [torch.zeros(3), torch.ones(3)]
for _ in range(4):
    history.append(recall(torch.stack(history)))
result = history
