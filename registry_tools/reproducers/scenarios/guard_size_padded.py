# /// script
# [tool.regtool]
# compiles = 2
# example-of = ["changed:size changed:dimension !changed:fixed|static|parameter|one|recurring"]
# mended-by = "dynamic_sources"
# ///
"""Batches that are padded to different lengths.

The first graph is for one length. The second compile makes the length dynamic, and later batches
reuse it. So this happens once, but a large model pays minutes for it.
"""

import torch


@torch.compile(backend="eager")
def pool(tokens):
    return tokens.mean(1)


result = []
for length in (5, 9, 7, 12):
    tokens = torch.ones(2, length)
    result.append(pool(tokens))
