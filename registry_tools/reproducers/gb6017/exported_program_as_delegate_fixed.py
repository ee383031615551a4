"""Call the program's module directly.

Nothing is delegated: its operations are compiled along with the rest. To delegate them, lower the
program with ExecuTorch first.
"""

import torch

program = torch.export.export(torch.nn.Tanh(), (torch.ones(3),))
model = program.module()


@torch.compile(backend="eager")
def infer(x):
    return model(x)


result = infer(torch.ones(3))
