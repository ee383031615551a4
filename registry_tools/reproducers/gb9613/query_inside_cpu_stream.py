# /// script
# dependencies = ["torch>=2.16"]
# [tool.regtool]
# contrived = true
# ///
"""Asking for the accelerator's stream inside a stream of another device.

Dynamo answers `current_stream` from the innermost stream that it is tracking. Here that is a CPU
stream, so it breaks rather than hand back one of the wrong device. A device registered with
private API stands in for a GPU.
"""

import torch

torch.utils.backend_registration._setup_privateuseone_for_python_backend(rename="my_device")
host_stream = torch.Stream(device="cpu")


@torch.compile(backend="eager")
def double(x):
    with host_stream:
        current = torch.accelerator.current_stream()
        return x * 2, current.device.type


result = double(torch.ones(3))
