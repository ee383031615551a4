# /// script
# dependencies = ["torch>=2.13"]
# [tool.regtool]
# outcome = "break-resumed"
# slow = true
# ///
"""Saving a recursive function with tensor branches in one process, and loading it in another.

Each branch is a break (GB0170), and the resume function after it calls the function again. The
second process runs under `fail_on_recompile`, which raises if anything has to be traced again.
This needs Inductor, and uses only matrix products so that there is no kernel to build.
"""

import os
import subprocess
import sys
import tempfile

import torch
import torch._inductor.config

torch._dynamo.config.caching_precompile = True
torch._inductor.config.cpp.vec_isa_ok = False  # spares the C++ builds that probe the processor


def power(x, weight, repeats):
    hidden = x @ weight
    if repeats[0]:
        return power(hidden, weight, repeats[1:])
    return hidden @ weight.T


def take_both_sides():
    compiled = torch.compile(power)
    x, weight = torch.ones(2, 2), torch.tensor([[1.0, 2.0], [3.0, 4.0]])
    return compiled(x, weight, [torch.tensor(repeat) for repeat in (True, True, False)])


if sys.argv[1:] == ["load"]:
    torch.compiler.set_stance("fail_on_recompile")
    result = take_both_sides()
else:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["TORCHINDUCTOR_CACHE_DIR"] = cache
        result = take_both_sides()
        torch.compiler.save_cache_artifacts()
        subprocess.run([sys.executable, __file__, "load"], check=True)
