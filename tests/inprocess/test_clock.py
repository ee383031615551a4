"""The slow clock of the second plain run."""

import json
import sys

from tests.helpers import process, write

PROGRAM = """
from registry_tools.inprocess.trials import clock
from time import perf_counter as true_time
clock.install()
import json, pickle, queue, time, torch

class Timer:
    read = time.monotonic

@torch.compile(backend="eager")
def step(x):
    start = time.time()
    return x + 1, time.time() - start

def seconds(read, act):
    start = read()
    act()
    return read() - start

def wait():
    try: queue.Queue().get(timeout=0.05)
    except queue.Empty: pass

def share(read):
    seen = []
    passed = seconds(true_time, lambda: seen.append(seconds(read, wait)))
    return seen[0] / passed

by_torch = eval("lambda: time.time()", {"__name__": "torch.x", "time": time})
print(json.dumps({
    "own": [share(x) for x in (time.time, Timer().read, pickle.loads(pickle.dumps(time.time)))],
    "torch's": seconds(by_torch, wait),
    "result": step(torch.ones(1))[0].item(),
}))
"""


def test_only_the_program_sees_the_slow_clock(tmp_path):
    done = process(sys.executable, write(tmp_path / "main.py", PROGRAM))
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    assert all(0 < each < 0.11 for each in found["own"])
    assert found["torch's"] >= 0.049 and found["result"] == 2
