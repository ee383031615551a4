# /// script
# [tool.regtool]
# changes = "A batch that is not padded to its longest row is no longer an error."
# ///
"""Take the size from a shape.

Shapes are known while tracing. This is the same only where the batch is padded to its longest row;
with more padding the mask is wider than before.
"""

import torch


@torch.compile(backend="eager")
def mask_padding(scores, lengths):
    positions = torch.arange(scores.shape[1])
    return scores * (positions < lengths[:, None])


result = mask_padding(torch.ones(2, 3), torch.tensor([3, 1]))
