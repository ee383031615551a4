"""What lasts from one contained run to the next, and what does not."""

import os
import tempfile
from pathlib import Path

import pytest

from registry_tools.execution.containment import caches
from tests.execution.containing import CONTAINED, WAYS, containment, make, on_linux, python, run
from tests.execution.containing import project as project

pytestmark = on_linux

HEADERS = 'cd "$TMPDIR"/torchinductor_me/precompiled_headers'


@pytest.fixture(autouse=True)
def lasting(tmp_path, monkeypatch):
    monkeypatch.setenv("REGTOOL_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("TMPDIR", tempfile.gettempdir())
    monkeypatch.setenv("LOGNAME", "me")
    return tmp_path / "cache" / "runs"


@pytest.mark.parametrize("way", CONTAINED)
def test_a_library_is_compiled_once_and_its_replacements_each_time(way):
    make({"site-packages/library.py": "print(0)"})
    program = python("""
        import sys
        sys.path.append("site-packages")
        sys.addaudithook(lambda event, x: event == "compile" and "library" in x[1] and print("c"))
        import library
    """)
    plans = [{}, *({"site-packages/library.py": b"print(%d)" % each} for each in (1, 2)), {}]
    printed = [run(way, *program, replacing=plan).stdout.split() for plan in plans]
    assert printed == [["c", "0"], ["c", "1"], ["c", "2"], ["0"]]
    assert os.listdir("site-packages") == ["library.py"]


@pytest.mark.parametrize("way", WAYS)
def test_kernels_last_only_in_the_callers_folder(way):
    script = """
        for folder in "$TORCHINDUCTOR_CACHE_DIR" "$TRITON_CACHE_DIR" "$CUDA_CACHE_PATH"
        do mkdir -p "$folder"; echo >> "$folder"/count; wc -l < "$folder"/count; done"""
    kernels = Path("../kernels")
    runs = [run(way, "sh", "-c", script, kernels=each) for each in (kernels, None, None, kernels)]
    assert ["".join(each.stdout.split()) for each in runs] == ["111", "111", "111", "222"]
    assert [each.changes for each in runs] == [{}] * 4
    assert not Path(runs[1].layer.variables["TRITON_CACHE_DIR"]).exists()


def test_a_killed_run_leaves_no_kernel():
    script = 'mkdir -p "$TRITON_CACHE_DIR"; touch "$TRITON_CACHE_DIR/$0"; $1'
    run("diverted", "sh", "-c", script, "whole", "false", kernels=Path("kernels"))
    run("diverted", "sh", "-c", f"{script}; kill -KILL $$", "half", kernels=Path("kernels"))
    assert os.listdir("kernels/triton") == ["whole"]


@pytest.mark.parametrize("way", WAYS)
def test_a_header_is_built_once(way):
    script = f"{HEADERS}; test -e a.h.gch || {{ touch a.h; g++ -x c++-header a.h; }}"
    runs = [run(way, "sh", "-ec", script) for _ in range(2)]
    assert [(each.status, each.built_headers) for each in runs] == [(0, True), (0, False)]


def test_the_header_of_a_killed_compiler_is_not_kept(lasting):
    compiling = "echo '#include <string>' > a.h; ulimit -f 1000; g++ -x c++-header a.h"
    # The driver would remove the file, were it not killed with the compiler.
    linking = "touch half.gch; ln half.gch a.h.gch"
    done = run("diverted", "sh", "-c", f"{HEADERS}; {linking}; {compiling}; wc -c < half.gch")
    assert int(done.stdout) == 512_000
    assert os.listdir(lasting / "precompiled") == []


def test_the_oldest_go_past_the_limit_but_not_while_a_run_may_use_them(lasting, monkeypatch):
    chosen = containment("uncontained")
    monkeypatch.setattr(caches, "MAX_BYTES", 25)
    names = ["precompiled/1.gch", "bytecode/a/2.pyc", "precompiled/3.gch"]
    for age, name in enumerate(names):
        make({lasting / name: "0123456789"})
        os.utime(lasting / name, (age, age))
    with chosen.layer({}, Path()):
        with chosen.layer({}, Path()):
            pass
        assert all((lasting / name).exists() for name in names)
    assert [name for name in names if (lasting / name).exists()] == names[1:3]


def test_a_cache_that_cannot_be_used_stops_no_run(monkeypatch):
    make({"file": ""})
    monkeypatch.setenv("REGTOOL_CACHE_DIR", "file")
    assert run("diverted", "true").status == 0
