"""Look the value up outside, and pass a tensor.

One graph now serves every task, as long as the tensors agree in shape and dtype. Run with
`TORCH_LOGS=recompiles` to see which argument is to blame in your own code.
"""

import torch

biases = {f"task{index}": torch.full((3,), float(index)) for index in range(10)}


@torch.compile(backend="eager", fullgraph=True)
def predict(features, bias):
    return features + bias


result = [predict(torch.ones(3), biases[task]) for task in biases]
