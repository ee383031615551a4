# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Passing a `dict` subclass as a graph annotation.

Dynamo copies the stored entries without calling the subclass's methods. It refuses every
user-defined subclass, even one that overrides nothing.
"""

import torch


class Tags(dict):
    pass


tags = Tags(stage="scale")


@torch.compile(backend="eager")
def double(x):
    with torch.fx.traceback.annotate(tags):
        return x * 2


result = double(torch.ones(3))
