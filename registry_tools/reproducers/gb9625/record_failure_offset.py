# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Reading `tb_lasti` from a caught exception's traceback.

Dynamo builds its own tracebacks for the exceptions that it traces. They have line numbers, but no
bytecode offset.
"""

import torch


@torch.compile(backend="eager")
def scale(x, options):
    try:
        return x * options["scale"], None
    except KeyError as error:
        return x + 1, error.__traceback__.tb_lasti


output, failed_at = scale(torch.ones(3), {})
result = output, failed_at is not None
