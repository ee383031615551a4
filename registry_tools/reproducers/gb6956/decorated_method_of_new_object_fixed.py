"""Enter the mode with a `with` block inside the method.

Nothing changes for callers; the body is indented one level more.
"""

import torch


class Scorer:
    def score(self, x):
        with torch.inference_mode():
            return x.sum()


@torch.compile(backend="eager")
def evaluate(x):
    return Scorer().score(x)


result = evaluate(torch.ones(3))
