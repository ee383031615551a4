# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Breaking the graph inside `torch.fx.traceback.annotate`.

After a break Dynamo has to enter every open context again, and it cannot do so for this
annotation. Torch 2.16 manages it when all the values are simple constants, which a list is not.
"""

import torch
import torch.fx.traceback


@torch.compile(backend="eager")
def double(x):
    with torch.fx.traceback.annotate({"stages": [0, 1]}):
        y = x * 2
        print(y)
    return y


result = double(torch.ones(3))
