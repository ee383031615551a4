# /// script
# [tool.regtool]
# compiles = 3
# example-of = [
#   "changed:size changed:dimension changed:one !changed:fixed|static|parameter|recurring",
# ]
# ///
"""A size of 1, such as a last batch with one row.

A size of 1 can broadcast, so a dynamic graph never takes it. It costs one more compile, as does a
size of 0.
"""

import torch


@torch.compile(backend="eager")
def score(rows):
    return rows.sum(1)


result = [score(torch.ones(count, 3)) for count in (4, 3, 1)]
