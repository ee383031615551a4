# /// script
# dependencies = ["torch>=2.14"]
# ///
"""Writing `fill_value` for the `fillvalue` of `itertools.zip_longest`.

PyTorch and NumPy spell the word with an underscore, and `itertools` does not. The call raises
`TypeError` in eager too.
"""

import itertools

import torch


@torch.compile(backend="eager")
def add_biases(features, biases):
    return [x + bias for x, bias in itertools.zip_longest(features, biases, fill_value=0)]


result = add_biases([torch.ones(2), torch.ones(3)], [torch.ones(2)])
