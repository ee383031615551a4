# /// script
# [tool.regtool]
# changes = "Under Inductor a failed check raises its `RuntimeError` with another message."
# ///
"""Turn on `capture_scalar_outputs`.

The results are the same, and the check stays, inside the graph. The setting is global, so try it
on the whole model.
"""

import torch

torch._dynamo.config.capture_scalar_outputs = True


@torch.compile(backend="eager")
def embed(tokens):
    torch._check_tensor_all((tokens == 9).sum() == 2)  # the library's code
    return tokens * 2


result = embed(torch.tensor([9, 9, 4]))
