# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# contrived = true
# ///
"""Calling the raw `flex_attention_backward` operator without its last two arguments.

Dynamo traces the score and mask functions of this internal operator only when all 14 arguments come
by position. Otherwise it tries to put each argument in the graph as it is, and a Python function
cannot go there. `fullgraph=True` stops at this break; without it, more follow inside the operator's
own code.
"""

import torch
from torch.nn.attention.flex_attention import create_block_mask

mask = create_block_mask(lambda b, h, q, kv: q >= kv, 1, 1, 4, 4, device="cpu").as_tuple()


def keep_score(score, b, h, q, kv):
    return score


@torch.compile(backend="eager", fullgraph=True)
def attention_grads(x, out, logsumexp, grad):
    tensors = x, x, x, out, logsumexp, grad, torch.zeros_like(logsumexp)
    return torch.ops.higher_order.flex_attention_backward(
        *tensors, keep_score, None, mask, 1.0, {}
    )[:3]


x = torch.ones(1, 1, 4, 8)
result = attention_grads(x, x, torch.full((1, 1, 4), 12.0), x)
