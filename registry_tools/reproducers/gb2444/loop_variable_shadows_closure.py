# /// script
# requires-python = ">=3.12"
# dependencies = ["torch>=2.14"]
# ///
"""A comprehension's variable that is captured, and has the name of a variable from outside.

The generator expression captures the comprehension's `scale`, and the line before reads the
enclosing function's. Dynamo tracks variables by name, and cannot keep the two apart.
"""

import torch


def make_features(scale):
    @torch.compile(backend="eager")
    def features(x):
        x = x * scale
        series = [sum((x * scale) ** power for power in (1, 2)) for scale in (1, 2)]
        return torch.stack(series)

    return features


result = make_features(0.5)(torch.ones(3))
