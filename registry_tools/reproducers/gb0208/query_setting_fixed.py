# /// script
# [tool.regtool]
# changes = "A later change of the setting is not noticed."
# ///
"""Read the setting outside the compiled function.

The function no longer notices a later change of the setting. If it has to, pass the value as an
argument.
"""

import torch

precision = torch.get_float32_matmul_precision()


@torch.compile(backend="eager")
def is_close(actual, expected):
    tolerance = 1e-5 if precision == "highest" else 1e-2
    return (actual - expected).abs() < tolerance


result = is_close(torch.tensor([1.0, 1.001]), torch.ones(2))
