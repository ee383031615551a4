"""`python -m benchmarks [static] [runner] [site] [triage]`."""

import compileall
import os
import re
import sys
import tempfile
from pathlib import Path

import registry_tools
from benchmarks import runner, site, static, triage

BENCHMARKS = {"static": static.run, "runner": runner.run, "site": site.run, "triage": triage.run}

if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
# An installed package has its bytecode, and a checkout may not.
compileall.compile_dir(registry_tools.__path__[0], rx=re.compile("reproducers"), quiet=1)
here = Path.cwd()
for name in sys.argv[1:] or BENCHMARKS:
    print(f"== {name}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["REGTOOL_CACHE_DIR"] = f"{scratch}/cache"
        BENCHMARKS[name](Path(scratch))
        os.chdir(here)
