# /// script
# dependencies = ["torch>=2.11"]
# ///
"""Breaking the graph inside `record_function`.

With `capture_profiler_record_function` on (it is off by default), entering and leaving the range
become graph operations. Both have to land in the same graph, and the `print` would separate them.
"""

import torch

torch._dynamo.config.capture_profiler_record_function = True


@torch.compile(backend="eager")
def double(x):
    with torch.profiler.record_function("double"):
        y = x * 2
        print(y)
    return y


result = double(torch.ones(3))
