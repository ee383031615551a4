# /// script
# [tool.regtool]
# changes = """An infinity gives an infinity in place of NaN, and an input that requires a gradient
# is no longer an error."""
# ///
"""Write the computation with tensor operations.

You now maintain the formula yourself. In return it works on any device, and with autograd.
"""

import torch


@torch.compile(backend="eager")
def calibrate(x):
    return 2.0 * x**2 + 1.0


result = calibrate(torch.arange(3.0, dtype=torch.float64))
