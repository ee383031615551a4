"""Give the layer the shape that it expects.

Here each image has to be flattened first. To find such a mistake, run once under
`torch.compiler.set_stance("force_eager")`, which gives the plain traceback.
"""

import torch
from torch import nn

classifier = nn.Linear(16, 2)


@torch.compile(backend="eager")
def classify(images):
    return classifier(images.flatten(1))


result = classify(torch.ones(2, 4, 4))
