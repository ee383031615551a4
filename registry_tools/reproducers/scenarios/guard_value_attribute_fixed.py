# /// script
# [tool.regtool]
# changes = "Other code that reads `temperature` gets a tensor."
# compiles = 1
# ///
"""Keep the number in a tensor.

Its value is then data. Other code that reads the attribute gets a tensor too.
"""

import torch


class Head(torch.nn.Module):
    def forward(self, x):
        return (x / self.temperature).softmax(0)


head = Head()
compiled = torch.compile(head, backend="eager")
result = []
for temperature in (4, 3, 2, 1):
    head.temperature = torch.tensor(temperature)
    result.append(compiled(torch.arange(3.0)))
