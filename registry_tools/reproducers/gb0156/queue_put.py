# /// script
# [tool.regtool]
# example-of = ["named:*Queue|put|put_nowait"]
# ///
"""Handing a result to another thread through a queue.

`SimpleQueue.put` is C code whose effect a graph cannot hold. Dynamo can replay changes to a list
or a dict after the graph has run, but has no such model of a queue. Streaming tokens from a
decoding step is the usual case.
"""

import queue

import torch

stream = queue.SimpleQueue()


@torch.compile(backend="eager")
def next_token(logits):
    token = logits.argmax()
    stream.put(token)
    return token


next_token(torch.arange(3.0))
result = stream.get()
