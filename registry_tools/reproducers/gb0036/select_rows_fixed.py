"""Turn on `capture_dynamic_output_shape_ops`.

The results are the same, and the length becomes a symbol. The setting is global, and later code
that branches on that length still breaks or fails, so try it on the whole model.
"""

import torch

torch._dynamo.config.capture_dynamic_output_shape_ops = True


@torch.compile(backend="eager")
def last_states(hidden, tokens):
    ends = hidden[tokens == 2, :]
    return ends.tanh()


result = last_states(torch.randn(2, 3, 4), torch.tensor([[5, 2, 0], [7, 6, 2]]))
