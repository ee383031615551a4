# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# mended-by = "leave-out"
# ///
"""Switching on `nested_graph_breaks` for one helper only.

With the private `patch_dynamo_config`, the flag is on when Dynamo decides to resume inside the
helper, but off again by the time it writes the code that resumes. The `print` is the first break,
this one comes from handling it, and here Dynamo's next attempt ends in an `AssertionError`.
"""

import torch


@torch._dynamo.patch_dynamo_config(nested_graph_breaks=True)
def normalize(x):
    centered = x - x.mean()
    print("centered")
    return centered / x.std()


@torch.compile(backend="eager")
def preprocess(x):
    return normalize(x) * 2


result = preprocess(torch.arange(3.0))
