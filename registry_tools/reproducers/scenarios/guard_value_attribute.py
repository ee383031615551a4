# /// script
# [tool.regtool]
# compiles = 4
# example-of = ["changed:value changed:number changed:attribute"]
# mended-by = "dynamic_sources"
# ///
"""A number on a module that changes between calls.

Dynamo takes a module's integers for constants, so each new value compiles again. A float becomes
dynamic at the second compile.
"""

import torch


class Head(torch.nn.Module):
    def forward(self, x):
        return (x / self.temperature).softmax(0)


head = Head()
compiled = torch.compile(head, backend="eager")
result = []
for temperature in (4, 3, 2, 1):
    head.temperature = temperature
    result.append(compiled(torch.arange(3.0)))
