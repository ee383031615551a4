"""Pass in the number that went into `SDPAParams`.

The field's real name is `dropout`, but the caller has the value at hand already. It becomes a
separate argument.
"""

import torch
from torch.backends.cuda import SDPAParams


@torch.compile(backend="eager")
def scale_query(params, dropout):
    return params.query * (1 - dropout)


query = torch.ones(1, 2, 4, 8)
result = scale_query(SDPAParams(query, query, query, None, 0.1, False, False), 0.1)
