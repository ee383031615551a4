# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Tell the generator who is calling.

The name is fixed when the generator is created, even if another function resumes it later.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    def tagged(caller):
        yield x * 2, caller

    stream = tagged("rescale")
    return next(stream)


result = rescale(torch.ones(3))
