"""Let the length be dynamic.

By default Dynamo recompiles once, when it sees a second length, with that dimension as a symbol.
Kernels for a symbolic size can be slower; padding to a few fixed lengths is the alternative.
"""

import torch


@torch.compile(backend="eager", fullgraph=True)
def pool(tokens):
    return tokens.sum(dim=0)


result = [pool(torch.ones(length, 3)) for length in range(2, 12)]
