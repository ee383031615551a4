# /// script
# [tool.regtool]
# outcome = "backend-failure"
# ///
"""Compiling with a backend that raises.

Tracing succeeds, and the error comes when the graph is handed over. Dynamo wraps it in
`BackendCompilerFailed` and does not fall back to eager. If the same function runs with
`backend="eager"`, look for the fault in the backend.
"""

import torch


def unfinished_backend(graph_module, example_inputs):
    raise RuntimeError("no kernel for this graph")


@torch.compile(backend=unfinished_backend)
def double(x):
    return x * 2


result = double(torch.ones(3))
