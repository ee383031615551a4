"""Real namespaces, overlays and Landlock, on files in the test's own folder."""

import os
import py_compile
import signal
import socket
import subprocess
import sys
import tempfile
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

from registry_tools.errors import RegtoolError
from registry_tools.execution.containment.choosing import Containment, choose_containment
from registry_tools.execution.containment.diverting import DivertingLayer
from registry_tools.execution.containment.refusing import OpenLayer, RefusingLayer
from registry_tools.execution.tracing import tracing

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Containment needs Linux.")

# An ordinary user, without privileges, who owns what the tests' user owns.
AS_USER = ["unshare", "--map-user=1000", "--map-group=1000"]
WAYS = {
    "diverted": (DivertingLayer, []),
    "diverted for a user": (DivertingLayer, AS_USER),
    "refused": (RefusingLayer, []),
    "uncontained": (OpenLayer, []),
}
DIVERTING = ["diverted", "diverted for a user"]
CONTAINED = [*DIVERTING, "refused"]


def after(script):
    """Runs a command in a namespace that the shell script has prepared."""
    return ["unshare", "-Urm", "sh", "-ec", f'{script}; exec "$@"', "-"]


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str
    changes: dict
    refusals: list


@pytest.fixture(scope="module")
def best():
    return choose_containment(allow_none=True)


@pytest.fixture
def run(best, tmp_path, monkeypatch):
    """Runs a command in `project`, and checks that nothing of the layer is left."""
    project, scratch = tmp_path / "a b,c:d\\e", tmp_path / "scratch"
    for folder in (project, scratch):
        folder.mkdir()
    monkeypatch.chdir(project)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)

    def run(way, *command, replacing=None, before=()):
        kind, prefix = WAYS[way]
        if kind is not OpenLayer and best.kind not in (kind, DivertingLayer):
            pytest.skip(best.notice)
        replacements = {Path(name): data for name, data in (replacing or {}).items()}
        mounts = Path("/proc/self/mountinfo").read_text()
        with tempfile.TemporaryDirectory(dir=best.parent) as parent:
            with Containment("", kind, Path(parent)).layer(replacements, scratch) as layer:
                with tracing({}, layer.startup, scratch) as traced:
                    hooks = traced.variables
                done = subprocess.run(
                    [*before, *prefix, *layer.command(command)],
                    env=os.environ | layer.variables | hooks,
                    capture_output=True,
                    text=True,
                    timeout=120,
                )
                changes = {
                    os.path.relpath(path): new and new.read_bytes()
                    for path, new in layer.changes().items()
                }
                refused = layer.refusals(done.stderr.strip().rpartition("\n")[2])
            assert os.listdir(parent) == []
        assert Path("/proc/self/mountinfo").read_text() == mounts
        return Run(
            done.returncode, done.stdout, done.stderr, changes, list(map(os.path.relpath, refused))
        )

    return run


def python(code):
    return sys.executable, "-c", textwrap.dedent(code)


def make(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize("way", DIVERTING)
def test_every_kind_of_write_is_diverted_and_reported(run, way):
    make({"best.pt": "old", "mapped": "1234", "gone": "", "out/1/log": "log", "tree/a": "a"})
    make({"linked": "old", "hard": "old"})
    Path("link").symlink_to(Path("linked").absolute())
    before = snapshot()
    program = python("""
        import mmap, os, shutil, sqlite3, subprocess
        print(open("best.pt").read(), os.getcwd())
        open(os.path.abspath("best.pt"), "a").write("+new")
        with open("mapped", "r+b") as file:
            mmap.mmap(file.fileno(), 0)[:2] = b"ab"
        sqlite3.connect("runs.db").executescript("create table runs(loss)")
        subprocess.run("rm gone; echo sh > link; ln hard twin; ln -s out latest", shell=True)
        os.rename("out", "kept")
        shutil.rmtree("tree")
        os.mkdir("tree")
        open("tree/b", "w").write("b")
        os.chmod("tree/b", 0), os.chmod("tree", 0)
        open("../outside", "w").write("far")
        open("../scratch/journal", "a").write("through ")
    """)
    for _ in range(2):
        done = run(way, *program)
        assert (done.stdout, done.stderr) == (f"old {Path.cwd()}\n", "")
        assert done.changes.pop("runs.db").startswith(b"SQLite format 3")
        assert done.changes == {
            "best.pt": b"old+new",
            "mapped": b"ab34",
            "gone": None,
            "linked": b"sh\n",
            "hard": b"old",
            "twin": b"old",
            "latest": b"symbolic link to out",
            "out/1/log": None,
            "kept/1/log": b"log",
            "tree/a": None,
            "tree/b": b"b",
            "../outside": b"far",
        }
    assert snapshot() == before
    assert not Path("../outside").exists()
    assert Path("../scratch/journal").read_text() == "through through "


@pytest.mark.parametrize("way", DIVERTING)
def test_home_and_the_temporary_folders_are_diverted(run, way, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with tempfile.TemporaryDirectory(dir="/dev/shm") as memory:
        make({f"{memory}/data": "kept"})
        script = 'echo a > ~/history; mv ~/history moved; cat "$0"/data; rm "$0"/data'
        done = run(way, "sh", "-ec", script, memory)
        assert (done.status, done.stdout, done.changes) == (0, "kept", {"moved": b"a\n"})
        assert os.listdir(memory) == ["data"]


def test_a_mount_in_the_project_is_diverted_and_so_are_the_files_beside_it(run):
    make({"best.pt": "old", "gone": "", "disk/covered": "", "logs/new": "moved", "out/new": ""})
    program = python("""
        import os
        print(open("disk/data").read().strip(), open("best.pt").read())
        for name in ("disk/data", "best.pt"):
            open(name, "w").write("new")
        os.remove("gone")
        os.replace("logs/new", "out/new")
    """)
    before = snapshot()
    mounting = after("mount -t tmpfs none disk; echo data > disk/data")
    done = run("diverted for a user", *program, before=mounting)
    assert done.stdout == "data old\n"
    assert done.changes == {
        "disk/data": b"new",
        "best.pt": b"new",
        "gone": None,
        "logs/new": None,
        "out/new": b"moved",
    }
    assert snapshot() == before


def test_a_mount_that_takes_no_overlay_is_read_only_and_named(run):
    make({"best.pt": "old", "real.pt": "real"})
    os.truncate("real.pt", 2**27)  # too large to be copied
    mounting = after("mount --bind real.pt best.pt")
    done = run("diverted for a user", *python("open('best.pt', 'w')"), before=mounting)
    assert (done.status, done.refusals, done.changes) == (1, ["best.pt"], {})
    assert Path("real.pt").stat().st_size == 2**27


@pytest.mark.skipif(os.name == "posix" and os.geteuid() != 0, reason="Only root gives files away.")
def test_other_users_files(run):
    make({"team/shared.pt": "old", "library/module.py": "print('old')"})
    Path("team/mine").mkdir()
    for name, mode in {"team": 0o777, "team/shared.pt": 0o666, "library": 0o755}.items():
        os.chown(name, 4321, 4321)
        os.chmod(name, mode)
    os.chown("library/module.py", 4321, 4321)
    program = python("""
        import os, library.module
        open("team/new", "w").write("1"), open("team/mine/new", "w").write("2")
        print(os.access("library", os.W_OK))
        open("team/shared.pt", "w")
    """)
    done = run("diverted for a user", *program, replacing={"library/module.py": b"print('new')"})
    assert done.stdout == "new\nFalse\n"
    assert done.changes == {"team/new": b"1", "team/mine/new": b"2"}
    assert done.refusals == ["team/shared.pt"]
    assert Path("team/shared.pt").read_text() == "old"


def test_without_a_layer_writes_are_refused_and_named(run):
    make({"best.pt": "old", "gone": "", "out/log": "", "cut": "whole"})
    before = snapshot()
    program = python("""
        import contextlib, os, subprocess, tempfile
        for call in ('open("best.pt", "w")', 'os.remove("gone")', 'os.rename("out", "kept")',
                     'os.truncate("cut", 0)', 'os.makedirs("out", exist_ok=True)'):
            with contextlib.suppress(PermissionError):
                eval(call)
        with tempfile.TemporaryDirectory() as folder:
            open(folder + "/file", "w"), open("../scratch/journal", "w"), open(os.devnull, "w")
        exit(subprocess.call(["touch", "new"], env={"LC_ALL": "C"}))
    """)
    done = run("refused", *program)
    assert done.refusals == ["best.pt", "gone", "out", "kept", "cut", "new"]
    assert snapshot() == before
    assert Path("../scratch/journal").exists()


@pytest.mark.parametrize("way", CONTAINED)
def test_status_signals_and_environment_are_the_plain_commands(run, way, monkeypatch):
    make({"json.py": "raise SystemExit('imported from the working directory')"})
    monkeypatch.setenv("LANG", "C")
    for name in ("LC_ALL", "LC_CTYPE"):
        monkeypatch.delenv(name, raising=False)
    done = run(way, "sh", "-c", 'echo "[$LC_CTYPE]"; exit 125')
    assert (done.status, done.stdout) == (125, "[]\n")
    assert run(way, "sh", "-c", "kill -PIPE $$").status == -signal.SIGPIPE
    missing = run(way, "./missing")
    assert (missing.status, missing.stderr) == (127, "./missing: No such file or directory\n")


@pytest.mark.parametrize("way", CONTAINED)
def test_processes_can_still_talk(run, way):
    program = python("""
        import multiprocessing, os, socket, sys
        from multiprocessing import shared_memory
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.map(abs, [-1]))
        shared_memory.SharedMemory(create=True, size=8).unlink()
        os.openpty()
        server = socket.create_server(("127.0.0.1", 0))
        socket.create_connection(server.getsockname())
        socket.socket(socket.AF_UNIX).connect(sys.argv[1])
    """)
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as service:
        service.bind(f"{folder}/service")
        service.listen()
        done = run(way, *program, f"{folder}/service")
    assert (done.status, done.stdout, done.stderr, done.changes) == (0, "[1]\n", "", {})


@pytest.mark.parametrize("way", WAYS)
def test_replaced_files_reach_scripts_imports_inspect_and_spawn(run, way):
    script = textwrap.dedent("""
        import inspect, multiprocessing, model
        def work():
            print("old", ascii(model.name()), ascii(inspect.getsource(model.name)), flush=True)
        if __name__ == "__main__":
            child = multiprocessing.get_context("spawn").Process(target=work)
            child.start(), child.join(), work()
    """)
    make({"train.py": script, "model.py": "def name(): return 'old'"})
    py_compile.compile("model.py", invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    before = snapshot()
    replacing = {
        "train.py": script.replace("old", "new").encode(),
        "model.py": b"# coding: latin-1\r\ndef name(): return '\xe9'\r\n",
    }
    done = run(way, sys.executable, "train.py", replacing=replacing)
    assert done.stdout == """new '\\xe9' "def name(): return '\\xe9'\\n"\n""" * 2
    assert (done.changes, done.refusals) == ({}, [])
    assert snapshot() == before


@pytest.mark.parametrize("way", ["diverted", "uncontained"])
def test_pytest_loads_a_replaced_test_file(run, way, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    make({"test_it.py": "def test(): print('old')"})
    command = (sys.executable, "-m", "pytest", "-qs", "-p", "no:cacheprovider")
    assert subprocess.check_output(command, text=True).startswith("old")
    before = snapshot()
    done = run(way, *command, replacing={"test_it.py": b"def test(): print('new')"})
    assert done.stdout.startswith("new")
    assert snapshot() == before


@pytest.mark.parametrize("way", CONTAINED)
def test_a_library_is_compiled_once_and_its_replacements_each_time(run, way):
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


@pytest.mark.parametrize("way", CONTAINED)
def test_inductors_caches_last_from_run_to_run(run, way, tmp_path, monkeypatch):
    for name in ("TMPDIR", "TORCHINDUCTOR_CACHE_DIR"):
        monkeypatch.setenv(name, os.getcwd())
    monkeypatch.setattr(tempfile, "tempdir", os.getcwd())
    monkeypatch.setenv("REGTOOL_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("LOGNAME", "me")
    script = """
        for folder in "$TORCHINDUCTOR_CACHE_DIR" "$TMPDIR"/torchinductor_me/precompiled_headers
        do mkdir -p "$folder"; echo run >> "$folder"/count; wc -l < "$folder"/count; done"""
    runs = [run(way, "sh", "-c", script) for _ in range(2)]
    assert [(each.stdout, each.changes) for each in runs] == [("1\n1\n", {}), ("2\n2\n", {})]
    assert os.listdir() == []


def test_a_layer_that_cannot_be_entered_is_an_error_and_runs_nothing(run):
    forbidding = after("echo 0 > /proc/sys/user/max_mnt_namespaces")
    with pytest.raises(RegtoolError, match=r"Cannot contain the program's writes \(unshare: "):
        run("diverted", "touch", "new", before=forbidding)
    assert os.listdir() == []


def test_the_choice_follows_what_the_system_allows(best):
    if best.kind is not DivertingLayer:
        pytest.skip(best.notice)
    assert "Not contained: the network" in best.notice
    program = python("""
        from contextlib import suppress
        from registry_tools.errors import RegtoolError
        from registry_tools.execution.containment import choosing as containment, linux
        print(containment.choose_containment().notice)
        with suppress(OSError):
            while True:  # Landlock takes only so many sets of rules
                linux.refuse_writes(changeable=["/"], overwritable=[])
        print(containment.choose_containment(allow_none=True).notice)
        try:
            containment.choose_containment()
        except RegtoolError as error:
            print(error)
    """)
    forbidding = after("echo 0 > /proc/sys/user/max_mnt_namespaces")
    refused, none, error = subprocess.check_output([*forbidding, *program], text=True).splitlines()
    assert "the program's writes are refused" in refused
    assert none.startswith("Nothing is contained")
    assert "neither divert nor refuse" in error
    assert "--uncontained" in error
