# /// script
# dependencies = ["torch>=2.10,<2.13"]
# ///
"""Using a `torch.Stream` as a dictionary key.

A stream has a hash of its own, written in C++, which the stand-in that Dynamo uses for it does not
reproduce. Per-stream caches and workspaces are usually keyed this way.
"""

import torch

stream = torch.Stream(device="cpu")
scales = {stream: 2.0}


@torch.compile(backend="eager")
def rescale(x, stream):
    return x * scales[stream]


result = rescale(torch.ones(3), stream)
