# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Joining a `memoryview` into a `bytearray`.

Python's `join` takes any object that exposes a buffer. Dynamo does the join while tracing, and
reads only `bytes` and `bytearray` items.
"""

import torch


@torch.compile(backend="eager")
def embed_packet(table, payload):
    packet = bytearray().join([b"\x01", payload])
    return table[list(packet)]


result = embed_packet(torch.arange(256.0), memoryview(b"abc"))
