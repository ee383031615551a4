"""A warm run is the same as a cold one, or is not used."""

import gzip
import json
import os
import subprocess
import sys
import textwrap
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest

from registry_tools.execution.launching import Launcher
from tests.execution import containing
from tests.helpers import write

pytestmark = containing.on_linux

HOOK = ("steady_warnings", [])
NUMBERS = count()
IS_WARM = "import sys; print('torch._dynamo' in sys.modules)\n"
SURROUNDINGS = """
import atexit, gzip, json, multiprocessing, os, signal, sys, threading, torch

if __name__ == "__main__":
    own = ("TORCH_TRACE", "REGTOOL_", "TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE", "CUDA_CACHE")
    print(json.dumps([
        sys.argv, sys.orig_argv, sys.path, __file__, sorted(globals()), os.getcwd(), hash("a"),
        {name: value for name, value in sorted(os.environ.items()) if not name.startswith(own)},
        sys.stdin.read(), sys.stdout.write_through,
        sorted(signal.pthread_sigmask(signal.SIG_BLOCK, [])), torch.get_num_threads(),
        "registry_tools" in sys.modules,
    ]), flush=True)
    process = multiprocessing.get_context("spawn").Process(target=print, args=["spawned"])
    process.start()
    process.join()
    os.write(1, b"unbuffered\\n")
    atexit.register(print, "at exit")
    threading.Thread(target=lambda: (threading.main_thread().join(), print("thread"))).start()
    def in_a_cycle(): pass
    log = open("unclosed", "w")
    log.write("kept")
    packed = gzip.open("unclosed.gz", "wt")
    packed.write("packed")
    raise ValueError("the end")
"""


class Ran(NamedTuple):
    status: int
    stdout: str
    stderr: str
    written: dict
    trace: str


@pytest.fixture
def containment():
    return containing.containment("diverted")


@pytest.fixture
def packages(monkeypatch):
    """Return a folder for installed modules, which comes before the real one."""
    folder = Path("site-packages").absolute()
    monkeypatch.setenv("PYTHONPATH", str(folder))
    return folder


@pytest.fixture
def without_torch(packages):
    """Spare seconds where torch is not the point: this has only what a warm process calls."""
    modules = {
        "__init__": "__version__, initial_seed, get_num_threads = '2.13.0', int, int",
        "_dynamo/__init__": "",
        "_dynamo/eval_frame": "skip_code = id",
        "_logging/_internal": "import logging\nLOG_TRACE_HANDLER = logging.StreamHandler()",
    }
    for name, text in modules.items():
        write(packages / "torch" / f"{name}.py", text)


@pytest.fixture
def start(containment, monkeypatch):
    for name in ("PYTHONUNBUFFERED", "OMP_NUM_THREADS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864")

    def start(text, *arguments):
        Path("train.py").write_text(textwrap.dedent(text))
        return closing(Launcher([sys.executable, *(arguments or ["train.py"])], containment, 120))

    return start


def run(launcher, script=None, files=(), kernels=None):
    folder = Path(f"run-{next(NUMBERS)}").absolute()
    folder.mkdir()
    files = dict(files) | ({Path("train.py"): textwrap.dedent(script).encode()} if script else {})
    with launcher.run(files, folder, HOOK, kernels) as (watched, layer):
        changes = {path: new for path, new in layer.changes().items() if path.parent == Path.cwd()}
        return Ran(
            watched.status,
            (folder / "stdout").read_text(),
            (folder / "stderr").read_text(),
            {path.name: new.read_bytes() for path, new in changes.items()},
            "".join(path.read_text() for path in watched.traces),
        )


def processes_here():
    others = [each for each in psutil.process_iter(["cwd"]) if each.pid != os.getpid()]
    return [each for each in others if each.info["cwd"] == os.getcwd()]


@pytest.mark.parametrize("command", [["train.py", "a b"], ["-B", "-m", "train", "-x"]])
def test_a_warm_run_is_the_same_as_a_cold_one(start, command, request):
    if "-m" in command:
        request.getfixturevalue("without_torch")
    with start(SURROUNDINGS, *command) as launcher:
        warm = run(launcher)
        assert launcher.why_cold is None
        launcher.stay_cold("to compare")
        cold = run(launcher)
    assert warm[:3] == cold[:3]
    assert warm.status == 1 and "ValueError: the end" in warm.stderr.splitlines()
    assert warm.stdout.splitlines()[1:] == ["spawned", "unbuffered", "thread", "at exit"]
    assert warm.written["unclosed"] == cold.written["unclosed"] == b"kept"
    assert not Path("unclosed").exists()
    # The header's first 8 bytes end with the time.
    assert warm.written["unclosed.gz"][8:] == cold.written["unclosed.gz"][8:]
    if sys.version_info < (3, 14):  # 3.14 itself loses the file's end, and says so at exit
        assert warm.stderr.endswith("ValueError: the end\n")
        assert gzip.decompress(warm.written["unclosed.gz"]) == b"packed"
    assert not processes_here()


def test_each_run_starts_afresh_and_ends_in_its_own_way(start):
    compiling = """
        import sys, torch
        print(torch.compile(lambda x: x + 1, backend="eager")(torch.ones(1)).item())
        print(dict(torch._dynamo.utils.counters["stats"]), "torch._inductor.graph" in sys.modules)
    """
    with start(compiling) as launcher:
        for ran in (run(launcher), run(launcher)):
            assert ran.stdout == "2.0\n{'calls_captured': 1, 'unique_graphs': 1} False\n"
            assert '"frame_id": 0' in ran.trace and '"frame_id": 1' not in ran.trace
        assert run(launcher, "raise SystemExit(7)").status == 7
        assert run(launcher, "raise SystemExit('why')")[:3] == (1, "", "why\n")
        assert run(launcher, "import os; os.kill(os.getpid(), 9)").status == 137
        finalised = """
            import torch
            class Last:
                def __del__(self, print=print):
                    print("last", flush=True)
            last = Last()
        """
        assert run(launcher, finalised).stdout == "last\n"
        late = "import os, torch\nos.environ['OMP_NUM_THREADS'] = '1'\n"
        assert run(launcher, f"{late}{IS_WARM}sys.path.insert(0, '..')").stdout == "True\n"
        launcher.timeout = 0.5
        assert run(launcher, "import os, time; os.fork(); time.sleep(100)").status == 124
        launcher.timeout = 120
        assert run(launcher, IS_WARM).stdout == "True\n"
        assert len(processes_here()) == 1


def test_inductor_is_imported_and_has_probed_the_cpu_before_any_run_that_counts(start):
    text = """
        import os, sys, torch
        import torch._dynamo.utils as utils
        print(dict(utils.counters), dict(utils.compilation_time_metrics))
        import torch._inductor.compile_fx
        from torch._inductor import codecache, cpu_vec_isa
        print(cpu_vec_isa.valid_vec_isa_list.cache_info().currsize)
        print(codecache.write("text", "txt")[1].startswith(os.path.abspath("kernels")))
    """
    with start(IS_WARM + textwrap.dedent(text)) as launcher:
        assert run(launcher, kernels=Path("kernels")).stdout == "True\n{} {}\n1\nTrue\n"


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("import os; os.environ['OMP_NUM_THREADS'] = '1'", "the program sets OMP_NUM_THREADS"),
        ("import os; os.environ['LIBRARY_HOME'] = 'x'", "the program sets LIBRARY_HOME"),
        ("import sys; sys.path.insert(0, 'own')", "the program has a module library of its own"),
        ("", "library.py is rewritten"),
    ],
)
@pytest.mark.usefixtures("without_torch")
def test_what_an_import_would_have_seen_makes_runs_cold(start, packages, change, why):
    write(packages / "library.py", "import os; HOME = os.getenv('LIBRARY_HOME')")
    Path("own").mkdir()
    Path("own/library.py").touch()
    with start(f"import library\n{IS_WARM}") as launcher:
        assert run(launcher).stdout == "True\n"
        files = {} if change else {packages / "library.py": b""}
        script = f"print(1, flush=True)\n{change}\nimport library, sys\n{IS_WARM}"
        assert run(launcher, script, files).stdout == "1\nFalse\n"
        assert launcher.why_cold.endswith(why) and not processes_here()


@pytest.mark.parametrize(
    "library",
    [
        "open('real', 'w')",
        "import threading; threading.Thread(target=threading.Event().wait, daemon=True).start()",
        "import torch._dynamo; torch._dynamo.config.recompile_limit = 3",
    ],
)
def test_a_library_that_does_more_than_define_is_left_to_the_run(start, packages, library, request):
    if "torch" not in library:
        request.getfixturevalue("without_torch")
    write(packages / "library.py", library)
    with start("import library") as launcher:
        ran = run(launcher, f"{IS_WARM}print('library' in sys.modules)\nimport library")
    assert ran[:2] == (0, "True\nFalse\n") and not Path("real").exists()


def test_another_kind_of_command_starts_cold(start):
    with start(IS_WARM, "-I", "train.py") as launcher:
        assert run(launcher).stdout == "False\n"
        assert launcher.why_cold == "the command is not `python FILE` or `python -m MODULE`"


@pytest.mark.usefixtures("without_torch")
def test_nothing_outlives_a_killed_regtool(containment):
    Path("run").mkdir()
    Path("train.py").write_text(
        "import os, time\nif os.fork(): os.setsid()\nprint('up', flush=True)\ntime.sleep(100)"
    )
    regtool = f"""
import pathlib, sys
from registry_tools.execution.containment.choosing import choose_containment
from registry_tools.execution.launching import Launcher
launcher = Launcher([sys.executable, "train.py"], choose_containment(), None)
with launcher.run({{}}, pathlib.Path("run").absolute(), {json.dumps(HOOK)}):
    pass
"""
    output = Path("run/stdout")
    with subprocess.Popen([sys.executable, "-c", regtool]) as process:
        while process.poll() is None and not (output.exists() and output.read_text()):
            time.sleep(0.05)
        process.kill()
    assert output.read_text().startswith("up\n")
    assert psutil.wait_procs(processes_here(), timeout=60) and not processes_here()
