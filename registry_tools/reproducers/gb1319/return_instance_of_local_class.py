# /// script
# dependencies = ["torch>=2.13"]
# ///
"""Returning an instance of a class that is defined in the compiled function.

With `enable_trace_load_build_class`, which is off by default, Dynamo traces the `class` statement.
The class then exists only in the trace, so the compiled code has nothing to build the instance
from.
"""

import torch

torch._dynamo.config.enable_trace_load_build_class = True


@torch.compile(backend="eager")
def predict(x):
    class Output:
        pass

    output = Output()
    output.logits = x * 2
    return output


result = predict(torch.ones(3)).logits
