# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Giving the raw `associative_scan` operator a `functools.partial` and three positional arguments.

Dynamo takes any partial for the one that the `associative_scan` function builds, which passes the
third argument by keyword. A direct call of the internal operator with a partial of your own runs in
eager, but does not compile.
"""

from functools import partial

import torch


def add_capped(a, b, cap):
    return [(a + b).clamp(max=cap)]


@torch.compile(backend="eager")
def running_total(x):
    return torch.ops.higher_order.associative_scan(partial(add_capped, cap=5), [x], ())


result = running_total(torch.arange(5.0))
