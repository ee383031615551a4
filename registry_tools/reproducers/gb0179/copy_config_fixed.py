# /// script
# dependencies = ["torch<2.12"]
# [tool.regtool]
# changes = "Nested lists and dicts are shared with the original."
# ///
"""Build the changed copy directly.

The copy is shallow: nested lists and dicts are shared with the original, so rebuild any of those
that you change.
"""

import torch


@torch.compile(backend="eager")
def sharpen(logits, config):
    config = {**config, "temperature": 0.5}
    return (logits / config["temperature"]).softmax(config["dim"])


result = sharpen(torch.arange(3.0), {"temperature": 1.0, "dim": -1})
