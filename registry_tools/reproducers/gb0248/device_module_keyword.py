# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Calling `torch.get_device_module` with the keyword `device_type`.

Its only parameter is `device`, although related functions such as `torch.autocast` say
`device_type`. Eager raises `TypeError`.
"""

import torch


@torch.compile(backend="eager")
def double_if_available(x):
    module = torch.get_device_module(device_type="cpu")
    return x * 2 if module is torch.cpu else x


result = double_if_available(torch.ones(3))
