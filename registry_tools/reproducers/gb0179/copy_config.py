# /// script
# dependencies = ["torch<2.12"]
# [tool.regtool]
# example-of = ["call:deepcopy word:*config*|*cfg*"]
# ///
"""Deep-copying a configuration to change one setting.

Up to torch 2.11 Dynamo refuses every `copy.deepcopy`, even of plain Python data. From 2.12 it
traces the copy, and breaks only when that reaches a tensor (GB4198); if the call is in a library,
upgrading torch is the simplest cure.
"""

import copy

import torch


@torch.compile(backend="eager")
def sharpen(logits, config):
    config = copy.deepcopy(config)
    config["temperature"] = 0.5
    return (logits / config["temperature"]).softmax(config["dim"])


result = sharpen(torch.arange(3.0), {"temperature": 1.0, "dim": -1})
