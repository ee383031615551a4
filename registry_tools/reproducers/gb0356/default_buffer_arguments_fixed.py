# /// script
# dependencies = ["torch>=2.12"]
# [tool.regtool]
# changes = "Under Inductor on a CPU without Triton, this example fails to compile (torch 2.13)."
# ///
"""Pass the two tuples of captured buffers, even when they are empty.

This still calls the internal operator. Most programs should call `flex_attention` and leave the
backward pass to autograd.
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
        *tensors, keep_score, None, mask, 1.0, {}, (), ()
    )[:3]


x = torch.ones(1, 1, 4, 8)
result = attention_grads(x, x, torch.full((1, 1, 4), 12.0), x)
