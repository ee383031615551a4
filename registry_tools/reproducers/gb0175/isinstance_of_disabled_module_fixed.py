# /// script
# [tool.regtool.other-data]
# "torch.compiler.disable(torch.nn.Identity())" = ["None"]
# ///
"""Test the type before the call.

The compiled function gets a flag and is compiled once for each value. Calling the disabled module
inside it would still break the graph.
"""

import torch

head = torch.compiler.disable(torch.nn.Identity())


@torch.compile(backend="eager")
def rescale(x, has_head):
    return x * 2 if has_head else x


result = rescale(torch.ones(3), isinstance(head, torch.nn.Module))
