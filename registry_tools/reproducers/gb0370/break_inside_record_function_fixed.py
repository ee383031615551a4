"""Move the `print` out of the compiled function.

It now runs after the range has closed, and can show only what the function returns.
"""

import torch

torch._dynamo.config.capture_profiler_record_function = True


@torch.compile(backend="eager")
def double(x):
    with torch.profiler.record_function("double"):
        y = x * 2
    return y


result = double(torch.ones(3))
print(result)
