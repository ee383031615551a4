# /// script
# dependencies = ["torch>=2.14"]
# [tool.regtool]
# contrived = true
# ///
"""Giving the raw `switch` operator an uncalled method as its index.

The index has to be an integer, a size or a tensor. The `switch` function checks that first and
raises an error of its own, so this id comes from calling the internal operator directly. The call
fails in eager too.
"""

import torch


@torch.compile(backend="eager")
def route(scores, x):
    return torch.ops.higher_order.switch(
        scores.argmax, [lambda x: x.relu(), lambda x: x.tanh()], (x,)
    )


result = route(torch.tensor([0.2, 0.8]), torch.ones(3))
