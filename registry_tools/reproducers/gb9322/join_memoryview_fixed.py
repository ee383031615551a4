# /// script
# dependencies = ["torch>=2.16"]
# ///
"""Convert the view to `bytes` before the call.

That copies the data. The bytes are constants of the graph, so each new payload compiles again;
pass a `uint8` tensor where they change often.
"""

import torch


@torch.compile(backend="eager")
def embed_packet(table, payload):
    packet = bytearray().join([b"\x01", payload])
    return table[list(packet)]


result = embed_packet(torch.arange(256.0), bytes(memoryview(b"abc")))
