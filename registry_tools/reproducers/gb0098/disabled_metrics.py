# /// script
# [tool.regtool]
# example-of = [
#   "named:disable* word:*metric*|*log*|record*|track* !word:*logit* !call:self.log|self.log_dict",
# ]
# ///
"""Hiding metrics code from the compiler with `torch.compiler.disable`.

The decorator does not remove a break: it makes one clean break at the call, in place of several
inside the helper. The code before and after it still becomes two graphs.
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
    record_accuracy(logits, labels)
    return F.cross_entropy(logits, labels)


labels = torch.tensor([0, 2])
loss = compute_loss(torch.eye(2, 3), labels)
result = loss, accuracies
