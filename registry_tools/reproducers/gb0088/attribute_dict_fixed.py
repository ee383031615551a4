"""Raise `AttributeError` from `__getattr__`.

That also repairs `hasattr`, and anything else that probes the object for optional attributes.
"""

import torch


class Config(dict):
    def __getattr__(self, name):
        if name not in self:
            raise AttributeError(name)
        return self[name]


@torch.compile(backend="eager")
def probabilities(logits, config):
    return (logits / getattr(config, "temperature", 2.0)).softmax(config.dim)


result = probabilities(torch.arange(3.0), Config(dim=-1))
