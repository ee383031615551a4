# /// script
# [tool.regtool]
# changes = """Under Inductor this `map` fails to compile, unless you pass `fullgraph=True` (torch
# 2.13)."""
# ///
"""Let the body capture the object.

Dynamo reads the attributes while it traces and guards on them, so a new value can mean a new
compile.
"""

import torch
from torch._higher_order_ops import map as map_rows


class Settings:
    def __init__(self, scale):
        self.scale = scale


@torch.compile(backend="eager")
def scale_rows(rows, settings):
    return map_rows(lambda row: row * settings.scale, rows)


result = scale_rows(torch.ones(2, 3), Settings(scale=2))
