"""Return what the helper needs, and call it afterwards.

The helper runs later than it did, so this works only where the rest of the function does not use
its result.
"""

import torch
import torch.nn.functional as F

accuracies = []


@torch.compiler.disable
def record_accuracy(logits, labels):
    accuracies.append((logits.argmax(-1) == labels).float().mean().item())


@torch.compile(backend="eager")
def compute_loss(features, labels):
    logits = features * 2
    return F.cross_entropy(logits, labels), logits


labels = torch.tensor([0, 2])
loss, logits = compute_loss(torch.eye(2, 3), labels)
record_accuracy(logits, labels)
result = loss, accuracies
