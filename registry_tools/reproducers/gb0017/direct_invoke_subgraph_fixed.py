# /// script
# [tool.regtool]
# changes = "A backward pass through the block now works. In eager it failed."
# ///
"""Mark the function with `nested_compile_region`.

Dynamo then inserts the operator and chooses the identifier. Outside `torch.compile` the marker
does nothing.
"""

import torch


@torch.compiler.nested_compile_region
def block(x):
    return (x.sin(),)


@torch.compile(backend="eager")
def model(x):
    return block(x)[0]


result = model(torch.ones(3))
