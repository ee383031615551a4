"""Pass `device=` to each factory function.

Every call in the block needs the argument, including those in helpers. If they are a library's,
put the `with` around the compiled call.
"""

import torch


@torch.compile(backend="eager")
def add_positions(tokens):
    positions = torch.arange(len(tokens), device=tokens.device)
    return tokens + positions


result = add_positions(torch.ones(3))
