# /// script
# [tool.regtool]
# compiles = 2
# ///
"""Run that rare call uncompiled.

One call in eager is cheaper than a compile. If such calls are common, keep the extra graph.
"""

import torch


@torch.compile(backend="eager")
def score(rows):
    return rows.sum(1)


result = []
for count in (4, 3, 1):
    with torch.compiler.set_stance("force_eager" if count == 1 else "default"):
        result.append(score(torch.ones(count, 3)))
