# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# changes = """Under Inductor this example, with its stand-in device, fails with a `NameError`
# (torch 2.16)."""
# ///
"""Ask for the accelerator's stream before entering the other one.

A CPU stream does not change the accelerator's, so the answer is the same.
"""

import torch

torch.utils.backend_registration._setup_privateuseone_for_python_backend(rename="my_device")
host_stream = torch.Stream(device="cpu")


@torch.compile(backend="eager")
def double(x):
    current = torch.accelerator.current_stream()
    with host_stream:
        return x * 2, current.device.type


result = double(torch.ones(3))
