# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Asking a running generator's frame for its caller.

Dynamo inlines the generator, so there is no chain of real frames for `f_back` to follow. It
answers only while the generator is not running.
"""

import torch


@torch.compile(backend="eager")
def rescale(x):
    def tagged():
        yield x * 2, stream.gi_frame.f_back.f_code.co_name

    stream = tagged()
    return next(stream)


result = rescale(torch.ones(3))
