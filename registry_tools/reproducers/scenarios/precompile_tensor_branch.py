# /// script
# dependencies = ["torch>=2.9"]
# [tool.regtool]
# outcome = "break-resumed"
# compiles = 3
# ///
"""Using `caching_precompile` on a function that branches on a tensor.

The flag does not remove the break (GB0170). The code up to the `if` is one compile, and each side
is a resume function that is compiled when it is first taken, so a warm-up has to take both.
"""

import os
import tempfile

import torch

torch._dynamo.config.caching_precompile = True


def rescale(x):
    if x.sum() > 0:
        return x * 2
    return x - 1


with tempfile.TemporaryDirectory() as cache:
    os.environ["TORCHINDUCTOR_CACHE_DIR"] = cache
    compiled = torch.compile(rescale, backend="eager")
    result = [compiled(torch.ones(3)), compiled(-torch.ones(3))]
