"""`python -m benchmarks [static] [runner] [site] [triage]`."""

import os
import sys
import tempfile
from pathlib import Path

from benchmarks import runner, site, static, triage

BENCHMARKS = {"static": static.run, "runner": runner.run, "site": site.run, "triage": triage.run}

if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"== {name}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["REGTOOL_CACHE_DIR"] = f"{scratch}/cache"
        BENCHMARKS[name](Path(scratch))
