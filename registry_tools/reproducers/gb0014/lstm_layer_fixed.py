# /// script
# [tool.regtool]
# changes = "The weights have other names in `state_dict`."
# ///
"""Step through the sequence with `nn.LSTMCell`.

The loop is unrolled, so the graph grows with the sequence and each new length compiles again.
Saved weights need their `_l0` suffix removed.
"""

import torch

torch.manual_seed(0)
lstm = torch.nn.LSTMCell(2, 3)


@torch.compile(backend="eager")
def encode(sequence):
    state = None
    for token in sequence:
        state = lstm(token, state)
    return state[0]


result = encode(torch.ones(4, 2))
