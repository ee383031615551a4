# /// script
# [tool.regtool]
# changes = "Under Inductor, counts that do not add up to `output_size` may raise no error."
# ///
"""State the length with `output_size`.

It must equal the sum of the counts; often it is the length of a tensor that you already have. It
also saves a wait for the GPU in eager.
"""

import torch


@torch.compile(backend="eager")
def weigh_tokens(losses, weights, lengths):
    return losses * weights.repeat_interleave(lengths, output_size=len(losses))


result = weigh_tokens(torch.ones(5), torch.tensor([0.5, 2.0]), torch.tensor([2, 3]))
