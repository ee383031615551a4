# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# changes = "Under Inductor the backward pass through the slice fails to compile (torch 2.13)."
# ///
"""Turn on `capture_scalar_outputs`.

The number becomes a symbol with no known value, and Python still waits for the GPU to get it. The
flag is global, and code that branches on the number still breaks or fails, so try it on the whole
model.
"""

import torch

torch._dynamo.config.capture_scalar_outputs = True


@torch.compile(backend="eager")
def trim(tokens, lengths):
    longest = lengths.max().item()
    return tokens[:, :longest] * 2


result = trim(torch.ones(2, 5), torch.tensor([3, 1]))
