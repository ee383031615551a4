# /// script
# [tool.regtool]
# changes = "Under Inductor, lengths that do not add up to the number of tokens may raise no error."
# ///
"""Give each token its sequence's number, and reduce by that.

No shape depends on data any more; `output_size` is what tells `repeat_interleave` its length. This
suits reductions such as sums and means, and on a GPU `index_add` adds in no fixed order.
"""

import torch


@torch.compile(backend="eager")
def sequence_sums(tokens, lengths):
    owner = torch.arange(len(lengths)).repeat_interleave(lengths, output_size=len(tokens))
    return tokens.new_zeros(len(lengths)).index_add(0, owner, tokens)


result = sequence_sums(torch.arange(5.0), torch.tensor([2, 3]))
