# /// script
# dependencies = ["torch>=2.10"]
# ///
"""Reading a field that `SDPAParams` does not have.

The field `dropout` is called `dropout_p` in `scaled_dot_product_attention`, which makes the two
easy to confuse. Eager raises `AttributeError` as well.
"""

import torch
from torch.backends.cuda import SDPAParams


@torch.compile(backend="eager")
def scale_query(params):
    return params.query * (1 - params.dropout_p)


query = torch.ones(1, 2, 4, 8)
result = scale_query(SDPAParams(query, query, query, None, 0.1, False, False))
