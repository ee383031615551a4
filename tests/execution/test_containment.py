"""Real namespaces, overlays and Landlock, on files in the test's own folder."""

import json
import os
import py_compile
import shlex
import signal
import socket
import stat
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest

from registry_tools.execution.containment import choosing
from registry_tools.execution.containment.obstacles import way_to_full_containment
from registry_tools.support.errors import RegtoolError
from tests.execution.containing import (
    CONTAINED,
    DIVERTING,
    WAYS,
    after,
    best,
    containment,
    make,
    on_linux,
    python,
    require_root,
    run,
)
from tests.execution.containing import project as project
from tests.helpers import PROJECT

pytestmark = on_linux


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize("way", DIVERTING)
def test_every_kind_of_write_is_diverted_and_reported(way):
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
def test_home_and_the_temporary_folders_are_diverted(way, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with tempfile.TemporaryDirectory(dir="/dev/shm") as memory:
        make({f"{memory}/data": "kept"})
        script = 'echo a > ~/history; mv ~/history moved; cat "$0"/data; rm "$0"/data'
        done = run(way, "sh", "-ec", script, memory)
        assert (done.status, done.stdout, done.changes) == (0, "kept", {"moved": b"a\n"})
        assert os.listdir(memory) == ["data"]


def test_a_mount_in_the_project_is_diverted_and_so_are_the_files_beside_it():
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


def test_a_mount_that_takes_no_overlay_is_read_only_and_named():
    make({"best.pt": "old", "real.pt": "real"})
    os.truncate("real.pt", 2**27)  # too large to be copied
    mounting = after("mount --bind real.pt best.pt")
    done = run("diverted for a user", *python("open('best.pt', 'w')"), before=mounting)
    assert (done.status, done.refusals, done.changes) == (1, ["best.pt"], {})
    assert Path("real.pt").stat().st_size == 2**27


def test_other_users_files():
    require_root()
    make({"team/shared.pt": "old", "library/module.py": "print('old')"})
    make({"team/large.pt": ""})
    Path("team/mine").mkdir()
    modes = {"team": 0o777, "team/shared.pt": 0o666, "team/large.pt": 0o666, "library": 0o755}
    for name, mode in modes.items():
        os.chown(name, 4321, 4321)
        os.chmod(name, mode)
    os.chown("library/module.py", 4321, 4321)
    program = python("""
        import os, library.module
        open("team/new", "w").write("1"), open("team/mine/new", "w").write("2")
        print(os.access("library", os.W_OK))
        open("team/shared.pt", "a").write("+new")
        open("team/large.pt", "w")
    """)
    os.truncate("team/large.pt", 2**29)  # too large to be copied beforehand
    done = run("diverted for a user", *program, replacing={"library/module.py": b"print('new')"})
    assert done.stdout == "new\nFalse\n"
    assert done.changes == {"team/new": b"1", "team/mine/new": b"2", "team/shared.pt": b"old+new"}
    assert done.refusals == ["team/large.pt"]
    assert Path("team/shared.pt").read_text() == "old"


def test_without_a_layer_writes_are_refused_and_named():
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
def test_status_signals_and_environment_are_the_plain_commands(way, monkeypatch):
    make({"json.py": "raise SystemExit('imported from the working directory')"})
    monkeypatch.setenv("LANG", "C")
    for name in ("LC_ALL", "LC_CTYPE"):
        monkeypatch.delenv(name, raising=False)
    tunables = "glibc.malloc.top_pad=65536:glibc.malloc.arena_max=2"
    monkeypatch.setenv("GLIBC_TUNABLES", tunables)
    done = run(way, "sh", "-c", 'echo "[$LC_CTYPE] $GLIBC_TUNABLES"; exit 125')
    assert (done.status, done.stdout) == (125, f"[] {tunables}\n")
    assert run(way, "sh", "-c", "kill -PIPE $$").status == -signal.SIGPIPE
    missing = run(way, "./missing")
    assert (missing.status, missing.stderr) == (127, "./missing: No such file or directory\n")


@pytest.mark.parametrize("way", CONTAINED)
def test_processes_can_still_talk(way):
    program = python("""
        import multiprocessing, os, socket, sys
        from multiprocessing import shared_memory
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.map(abs, [-1]))
        shared_memory.SharedMemory(create=True, size=8).unlink()
        os.openpty()
        socket.socket(socket.AF_UNIX).connect(sys.argv[1])
    """)
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as service:
        service.bind(f"{folder}/service")
        service.listen()
        done = run(way, *program, f"{folder}/service")
    assert (done.status, done.stdout, done.stderr, done.changes) == (0, "[1]\n", "", {})


@pytest.mark.parametrize("way", WAYS)
def test_replaced_files_reach_scripts_imports_inspect_and_spawn(way):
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
def test_pytest_loads_a_replaced_test_file(way, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    make({"test_it.py": "def test(): print('old')"})
    command = (sys.executable, "-m", "pytest", "-qs", "-p", "no:cacheprovider")
    assert subprocess.check_output(command, text=True).startswith("old")
    before = snapshot()
    done = run(way, *command, replacing={"test_it.py": b"def test(): print('new')"})
    assert done.stdout.startswith("new")
    assert snapshot() == before


def test_a_layer_that_cannot_be_entered_is_an_error_and_runs_nothing():
    forbidding = after("echo 0 > /proc/sys/user/max_mnt_namespaces")
    with pytest.raises(RegtoolError, match=r"Cannot contain the program's writes \(unshare: "):
        run("diverted", "touch", "new", before=forbidding)
    assert os.listdir() == []


CHOOSING = """
    from registry_tools.execution.containment.choosing import choose_containment
    print(choose_containment().notice)
"""


def test_an_unknown_file_system_is_read_only_and_named():
    make({"disk/covered": ""})
    mounting = after("mount -t tmpfs none disk; mount -t ramfs none disk; echo data > disk/data")
    program = python("print(open('disk/data').read(), end=''); open('disk/new', 'w')")
    done = run("diverted", *program, before=mounting)
    assert (done.stdout, done.changes, done.refusals) == ("data\n", {}, ["disk/new"])
    notice = subprocess.check_output([*mounting, *python(CHOOSING)], text=True)
    assert "no overlay is known to be safe: " in notice
    assert f"{Path.cwd()}/disk (ramfs)" in notice


def test_an_unknown_file_system_holds_no_layer_and_the_run_gets_a_temporary_folder(monkeypatch):
    containment("diverted")
    make({"disk/covered": ""})
    program = python("""
        import os, subprocess
        from pathlib import Path
        from registry_tools.execution.containment.choosing import choose_containment
        chosen = choose_containment()
        with chosen.layer({}, Path("../scratch")) as layer:
            status = subprocess.call(layer.command(["mktemp"]), env=os.environ | layer.variables)
        print(status, chosen.kind.__name__, chosen.parent.name, os.listdir("disk"))
    """)
    mounting = after('mount -t ramfs none disk; export TMPDIR="$PWD/disk"')
    monkeypatch.setenv("REGTOOL_CACHE_DIR", str(Path("disk").absolute()))
    printed = subprocess.check_output([*mounting, *program], text=True)
    assert printed.endswith("0 DivertingLayer shm ['runs']\n")


def with_python_open_to_all():
    """Return the words that let other users run this Python and regtool, even from below /root.

    In a mount namespace, each closed folder on the way is covered by one that holds only those.
    """
    folders = (sys.prefix, sys.base_prefix, PROJECT / "registry_tools")
    saving, covering, showing = [], set(), []
    for number, folder in enumerate(sorted({Path(each).resolve() for each in folders})):
        closed = [each for each in folder.parents if not each.stat().st_mode & stat.S_IXOTH]
        if closed:
            place, kept = shlex.quote(str(folder)), f"/mnt/{number}"
            saving += [f"mkdir {kept}", f"mount --bind {place} {kept}"]
            covering.add(f"mount -t tmpfs -o mode=755 none {shlex.quote(str(closed[-1]))}")
            showing += [f"mkdir -p {place}", f"mount --bind {kept} {place}"]
    script = ["umask 022", "mount -t tmpfs none /mnt", *saving, *covering, *showing, 'exec "$@"']
    return ["unshare", "--mount", "sh", "-ec", "; ".join(script), "-"] if saving else []


@pytest.mark.parametrize("group", [4000, 4321], ids=["primary", "supplementary"])
@pytest.mark.parametrize("start", ["team", "home"])
def test_a_real_user_writes_where_their_group_may(group, start):
    require_root()
    containment("diverted")
    as_user = [*with_python_open_to_all(), "setpriv", "--reuid=4000", "--regid=4000"]
    as_user.append("--groups=4321")
    program = python("""
        import json, subprocess, sys
        from pathlib import Path
        from registry_tools.execution.containment.choosing import choose_containment
        with choose_containment().layer({}, Path.home() / "scratch") as layer:
            subprocess.run(layer.command(["sh", "-ec", sys.argv[1]]), check=True)
            print(json.dumps({x.name: y and y.read_text() for x, y in layer.changes().items()}))
    """)
    script = """cd ../team/runs/1; echo a > new; mkdir 2; echo b > 2/deep; echo c >> theirs
        echo d > mine; rm gone; test ! -w private"""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        top = Path(name)
        top.chmod(0o755)
        folder = top / "team/runs/1"
        make({folder / name: "old" for name in ("theirs", "mine", "gone", "private", "unused")})
        for path in (top / "team", *(top / "team").rglob("*")):
            os.chown(path, 4000 if path.name == "mine" else 4999, group)
            path.chmod(0o2770 if path.is_dir() else 0o660)
        (folder / "private").chmod(0o640)
        for path in (top / "home", top / "home/scratch"):
            path.mkdir()
            os.chown(path, 4000, 4000)
        variables = {"PATH": os.environ["PATH"], "HOME": str(top / "home")}
        printed = subprocess.check_output(
            [*as_user, *program, script], cwd=top / start, env=variables
        )
        assert [path.read_text() for path in folder.iterdir()] == ["old"] * 5
    written = {"new": "a\n", "deep": "b\n", "theirs": "oldc\n", "mine": "d\n", "gone": None}
    assert json.loads(printed) == written


def test_a_forked_child_is_contained_without_exec_and_has_no_privileges():
    program = python("""
        import os, sys
        from pathlib import Path
        from registry_tools.inprocess.entering.enter import contain
        contain(Path(sys.argv[1]), ["python"])
        Path("new").write_text("".join(x for x in open("/proc/self/status") if "CapEff" in x))
        os._exit(3)
    """)
    with containment("diverted").layer({}, Path("../scratch")) as layer:
        assert subprocess.call([*WAYS["diverted for a user"][1], *program, layer.folder]) == 3
        assert layer.changes()[Path.cwd() / "new"].read_text().split() == ["CapEff:", "0" * 16]
    assert os.listdir() == []


def test_the_choice_follows_what_the_system_allows():
    containment("diverted")
    assert "loopback of its own. Not contained: Unix sockets that have a path" in best().notice
    assert "Not contained: the network" in choosing.choose_containment(allow_network=True).notice
    program = python("""
        from contextlib import suppress
        from registry_tools.support.errors import RegtoolError
        from registry_tools.execution.containment import choosing as containment
        from registry_tools.inprocess.entering import linux
        print(containment.choose_containment().notice)
        with suppress(OSError):
            while True:  # Landlock takes only so many sets of rules
                linux.refuse(changeable=["/"], overwritable=[], tcp=False)
        print(containment.choose_containment(allow_none=True).notice)
        try:
            containment.choose_containment()
        except RegtoolError as error:
            print(error)
    """)
    # The user has no capabilities left, and so needs a user namespace.
    forbidding = after("echo 0 > /proc/sys/user/max_user_namespaces")
    powerless = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]
    printed = subprocess.check_output([*forbidding, *powerless, *program], text=True)
    refused, none, error = printed.splitlines()
    assert "the program's writes are refused" in refused and "So is TCP" in refused
    assert none.startswith("Nothing is contained")
    assert "neither divert nor refuse" in error and "--uncontained" in error
    for message in (refused, error):
        assert "`sudo sysctl user.max_user_namespaces=15000`" in message


@pytest.mark.parametrize(
    ("file", "advice"),
    [
        (".dockerenv", "--security-opt seccomp=unconfined --security-opt apparmor=unconfined`."),
        (
            "proc/sys/kernel/apparmor_restrict_unprivileged_userns",
            "run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`.",
        ),
    ],
)
def test_the_advice_names_what_forbids_namespaces(file, advice):
    make({file: "1\n", "proc/sys/user/max_user_namespaces": "63000\n"})
    said = way_to_full_containment("unshare: Operation not permitted", Path.cwd())
    assert said.endswith(advice) and "max_user" not in said
