"""Tag the operator as compliant.

The tag is a promise that nothing checks. Run `torch.library.opcheck` on the operator first.
"""

import torch

torch._dynamo.config.only_allow_pt2_compliant_ops = True

torch.library.define("demo::double", "(Tensor x) -> Tensor", tags=torch.Tag.pt2_compliant_tag)
torch.library.impl("demo::double", "CompositeImplicitAutograd", lambda x: x * 2)


@torch.compile(backend="eager")
def project(x):
    return torch.ops.demo.double(x) + 1


result = project(torch.ones(3))
