"""A program that is stopped keeps what it has written, and does nothing more."""

import bz2
import gzip
import json
import lzma
import os
import sys
import textwrap
from pathlib import Path

from tests.helpers import REGTOOL, process, write

RANKS = """
import torch, torch.distributed as dist
dist.init_process_group("gloo")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(2, 1))
loss = torch.compile(lambda y: y.sum(), backend="eager")
with open(f"log{dist.get_rank()}", "w") as log:
    try:
        for step in range(10**6):
            loss(model(torch.ones(2))).backward()
            print(step, file=log)
    finally:
        print("checkpoint", file=log)
"""


def run(text):
    start = "from registry_tools.inprocess import stopping\nstopping.install()\n"
    done = process(sys.executable, "-c", start + textwrap.dedent(text), timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_open_files_are_flushed_and_no_code_of_the_programs_runs():
    printed = run("""
        import atexit, bz2, gc, gzip, io, lzma
        class Upload(io.FileIO):
            def flush(self): print("published", flush=True)
        texts = [open("text", "w"), gzip.open("gz", "wt"), lzma.open("xz", "wt")]
        others = [open("bytes", "w+b"), bz2.open(open("bz2", "wb"), "wb"), Upload("upload", "w")]
        [each.write("kept") for each in texts], [each.write(b"kept") for each in others]
        unaffected = [open("text"), io.StringIO(), io.TextIOWrapper(io.BytesIO()), open("x", "w")]
        unaffected[-1].close()
        gc.freeze()
        atexit.register(print, "at exit")
        try:
            print("printed")
            stopping.stop()
        finally:
            print("finally")
    """)
    assert printed == "printed\n"
    for name, read in {"text": open, "bytes": open, "gz": gzip.open, "xz": lzma.open}.items():
        with read(name, "rb") as file:
            assert file.read() == b"kept"
    assert bz2.decompress(Path("bz2").read_bytes()) == b"kept"


def test_a_fork_does_not_write_its_parents_buffer_again():
    run("""
        import os
        log = open("log", "a")
        log.write("parent ")
        if os.fork() == 0:
            own = open("log", "a")
            own.write("child ")
            stopping.stop()
        os.wait()
        stopping.stop()
    """)
    assert Path("log").read_text() == "child parent "


def test_a_pipe_that_nobody_reads_does_not_hold_it_up():
    run("""
        import os
        pipe = open(os.pipe()[1], "wb", buffering=2**22)
        pipe.write(bytes(2**21))
        stopping.stop()
    """)


def test_steps_keep_the_log_of_each_rank_under_torchrun():
    write(Path("train.py"), RANKS)
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    torchrun += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    options = ["--steps", "3", "--format", "json", "--output", "report"]
    variables = os.environ | ({"GLOO_SOCKET_IFNAME": "lo"} if sys.platform == "linux" else {})
    done = process(*REGTOOL, "run", *options, "--", *torchrun, "train.py", env=variables)
    assert done.returncode == 0, done.stderr
    assert [Path(f"log{rank}").read_text() for rank in (0, 1)] == ["0\n1\n2\n"] * 2
    covered = json.loads(Path("report").read_text())["covered"]
    assert covered == {"calls": 6, "with_backward": 6, "cut_short": True}
