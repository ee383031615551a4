# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Setting an attribute on a tensor that an operation passed straight through.

With nothing to expand, `broadcast_tensors` returns its inputs. Dynamo does not track such an alias
as a new object, so it has nowhere to record the attribute.
"""

import torch


@torch.compile(backend="eager")
def prepare(x, mask):
    x, mask = torch.broadcast_tensors(x, mask)
    mask.role = "padding"
    return x * mask, mask.role


result = prepare(torch.ones(3), torch.ones(3))
