# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = "The annotation holds the configured limit, and not the size of the batch."
# ///
"""Annotate with a configured value instead of the size.

The label then describes the graph, not one call. A pass that needs the real size can read it from
the node's tensor metadata.
"""

import torch

MAX_BATCH = 8


@torch.compile(backend="eager", dynamic=True)
def double(x):
    with torch.fx.traceback.annotate({"stage": "scale", "max_batch": MAX_BATCH}):
        return x * 2


result = double(torch.ones(3))
