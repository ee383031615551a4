"""Return the value, and put it on the queue in the caller.

The consumer gets it when the function returns, not at the moment that it is computed.
"""

import queue

import torch

stream = queue.SimpleQueue()


@torch.compile(backend="eager")
def next_token(logits):
    token = logits.argmax()
    return token


stream.put(next_token(torch.arange(3.0)))
result = stream.get()
