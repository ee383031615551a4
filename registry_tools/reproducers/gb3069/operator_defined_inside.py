# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Defining a custom operator and its fake kernel inside the compiled function.

With `nested_graph_breaks` on, as here, Dynamo traces `register_fake` and defers its effect until
the graph has run. The call that follows therefore finds an operator with no fake kernel.
"""

import torch

torch._dynamo.config.nested_graph_breaks = True


@torch.compile(backend="eager")
def step(x):
    @torch.library.custom_op("demo::triple", mutates_args=())
    def triple(x: torch.Tensor) -> torch.Tensor:
        return x * 3

    triple.register_fake(lambda x: torch.empty_like(x))
    return triple(x) + 1


result = step(torch.ones(3))
