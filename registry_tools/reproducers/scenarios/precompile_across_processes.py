# /// script
# dependencies = ["torch>=2.10"]
# [tool.regtool]
# outcome = "break-resumed"
# compiles = 3
# slow = true
# ///
"""Saving a function with a tensor branch in one process, and loading it in another.

The first process takes both sides of the `if`, so `caching_precompile` records both resume
functions, and `save_cache_artifacts` writes them to the cache folder; without that call there is
nothing to load. The second runs under `fail_on_recompile`, which raises if anything has to be
traced again. This needs Inductor, and uses only matrix products so that there is no kernel to
build.
"""

import os
import subprocess
import sys
import tempfile

import torch

torch._dynamo.config.caching_precompile = True
torch._inductor.config.cpp.vec_isa_ok = False  # spares the builds that probe the processor


def project(x, weight, transpose):
    hidden = x @ weight
    if transpose:
        return hidden @ weight.T
    return hidden @ weight


def take_both_sides():
    compiled = torch.compile(project)
    x, weight = torch.ones(2, 2), torch.tensor([[1.0, 2.0], [3.0, 4.0]])
    return [compiled(x, weight, torch.tensor(side)) for side in (True, False)]


if sys.argv[1:] == ["load"]:
    torch.compiler.set_stance("fail_on_recompile")
    result = take_both_sides()
else:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["TORCHINDUCTOR_CACHE_DIR"] = cache
        result = take_both_sides()
        torch.compiler.save_cache_artifacts()
        subprocess.run([sys.executable, __file__, "load"], check=True)
