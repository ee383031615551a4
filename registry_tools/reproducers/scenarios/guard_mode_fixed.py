# /// script
# [tool.regtool]
# compiles = 1
# ///
"""Leave it, or run a short evaluation uncompiled.

That saves the second compile, and makes each such call slower.
"""

import torch

weight = torch.ones(3, requires_grad=True)


@torch.compile(backend="eager")
def loss(x):
    return (x * weight).sum()


loss(torch.ones(3)).backward()
with torch.no_grad(), torch.compiler.set_stance("force_eager"):
    result = loss(torch.ones(3))
