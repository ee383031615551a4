# /// script
# [tool.regtool]
# example-of = ["named:KeyError call:getattr|hasattr", "named:KeyError in:__getattr__"]
# ///
"""Asking for an optional setting of a dict that also answers to attributes.

`getattr` with a default catches only `AttributeError`, and this `__getattr__` lets a `KeyError`
out. It fails in eager too; Dynamo only reports the exception on its way up.
"""

import torch


class Config(dict):
    def __getattr__(self, name):
        return self[name]


@torch.compile(backend="eager")
def probabilities(logits, config):
    return (logits / getattr(config, "temperature", 2.0)).softmax(config.dim)


result = probabilities(torch.arange(3.0), Config(dim=-1))
