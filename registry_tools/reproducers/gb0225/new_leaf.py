# /// script
# dependencies = ["torch>=2.9"]
# ///
"""Creating a tensor with `requires_grad=True` in a compiled function.

That makes a new autograd leaf, but a compiled graph gives gradients only to its inputs. Dynamo
leaves the creation to Python, and takes the tensor as an input of the next graph.
"""

import torch


@torch.compile(backend="eager")
def perturb(x):
    offset = torch.zeros(3, requires_grad=True)
    return (x + offset).sin(), offset


output, offset = perturb(torch.ones(3))
output.sum().backward()
result = offset.grad
