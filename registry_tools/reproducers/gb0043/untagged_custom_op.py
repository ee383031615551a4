"""Calling an untagged custom operator with `only_allow_pt2_compliant_ops` set.

With this flag, which is off by default, Dynamo admits only operators that carry
`torch.Tag.pt2_compliant_tag`. `torch.library.define` does not add the tag for you.
"""

import torch

torch._dynamo.config.only_allow_pt2_compliant_ops = True

torch.library.define("demo::double", "(Tensor x) -> Tensor")
torch.library.impl("demo::double", "CompositeImplicitAutograd", lambda x: x * 2)


@torch.compile(backend="eager")
def project(x):
    return torch.ops.demo.double(x) + 1


result = project(torch.ones(3))
