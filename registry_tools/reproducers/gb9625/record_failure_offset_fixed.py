# /// script
# [tool.regtool]
# changes = "The place is a line number, and no longer an offset in the bytecode."
# ///
"""Record the place with `tb_lineno`.

A line number is coarser: it cannot tell two operations on one line apart.
"""

import torch


@torch.compile(backend="eager")
def scale(x, options):
    try:
        return x * options["scale"], None
    except KeyError as error:
        return x + 1, error.__traceback__.tb_lineno


output, failed_at = scale(torch.ones(3), {})
result = output, failed_at is not None
