# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# example-of = ["call:_check_tensor_all"]
# mended-by = "capture_scalar_outputs"
# ///
"""Calling a library that checks a tensor with `torch._check_tensor_all`.

The vision-language models of `transformers` check so that the number of image tokens fits the
image. The check reads a value.
"""

import torch


@torch.compile(backend="eager")
def embed(tokens):
    torch._check_tensor_all((tokens == 9).sum() == 2)  # the library's code
    return tokens * 2


result = embed(torch.tensor([9, 9, 4]))
