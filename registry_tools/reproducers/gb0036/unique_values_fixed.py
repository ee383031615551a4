"""Turn on `capture_dynamic_output_shape_ops`.

The results are the same, and the length becomes a symbol. The setting is global, and later code
that branches on that length still breaks or fails, so try it on the whole model.
"""

import torch

torch._dynamo.config.capture_dynamic_output_shape_ops = True


@torch.compile(backend="eager")
def used_codes(codes):
    return torch.unique(codes) + 1


result = used_codes(torch.tensor([3, 1, 3]))
