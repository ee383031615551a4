# /// script
# [tool.regtool]
# outcome = "recompile-limit"
# example-of = ["changed:value changed:text changed:recurring"]
# ///
"""Passing a different string at every call.

Dynamo guards on a string's value, so each name compiles the function again. After
`torch._dynamo.config.recompile_limit` compiles (8 by default) it logs one warning, and calls that
match no graph run in eager. Nothing is raised, and the `graph_breaks` log is not where to look:
use `TORCH_LOGS=recompiles`.
"""

import torch


@torch.compile(backend="eager")
def label_mean(x, name):
    return {name: x.mean()}


result = [label_mean(torch.ones(3), f"layer{index}") for index in range(10)]
