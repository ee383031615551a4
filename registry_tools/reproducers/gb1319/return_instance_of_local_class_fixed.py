"""Define the class at module level.

The flag is no longer needed. The class cannot refer to the function's local variables.
"""

import torch


class Output:
    pass


@torch.compile(backend="eager")
def predict(x):
    output = Output()
    output.logits = x * 2
    return output


result = predict(torch.ones(3)).logits
