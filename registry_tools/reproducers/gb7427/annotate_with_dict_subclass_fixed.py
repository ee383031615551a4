# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Copy the entries into a plain `dict`.

The annotation holds the entries only, and none of the subclass's behaviour.
"""

import torch


class Tags(dict):
    pass


tags = Tags(stage="scale")


@torch.compile(backend="eager")
def double(x):
    with torch.fx.traceback.annotate(dict(tags)):
        return x * 2


result = double(torch.ones(3))
