# /// script
# [tool.regtool]
# example-of = [
#   "named:PyCapsule|pybind11*",
#   "named:extension named:scipy|cv2|skimage|sklearn|numba|pycocotools",
#   "named:extension call:numpy|crc32",
# ]
# ///
"""Calling a function of a C extension on a tensor's data.

Dynamo reads Python bytecode, and a compiled function has none; `zlib.crc32` stands in here for a
pybind11 or CUDA extension. If the extension is someone else's, look for a release that registers
its kernels under `torch.ops`, or wrap it yourself as the fix does.
"""

import zlib

import torch
from torch import nn


def hash_bucket(text: torch.Tensor) -> torch.Tensor:
    return torch.tensor(zlib.crc32(text.numpy()) % 8)


embedding = nn.Embedding(8, 2)


@torch.compile(backend="eager")
def embed(text):
    return embedding(hash_bucket(text))


result = embed(torch.tensor(list(b"graph"), dtype=torch.uint8))
