"""Running a command in each kind of layer, for the tests of containment."""

import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

from registry_tools.execution.containment.choosing import Containment, choose_containment
from registry_tools.execution.containment.diverting import DivertingLayer
from registry_tools.execution.containment.layer import Layer
from registry_tools.execution.containment.refusing import OpenLayer, RefusingLayer
from registry_tools.execution.tracing import tracing

on_linux = pytest.mark.skipif(
    sys.platform != "linux" and not os.environ.get("CI"), reason="Containment needs Linux."
)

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


def require(is_there, reason):
    """Skip a test that this machine cannot run. In CI, which must run them all, fail it."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require_root():
    require(os.geteuid() == 0, "Only root acts as other users.")


def after(script, more_namespaces=""):
    """Return the words that put a command in a namespace that the shell script has prepared."""
    return ["unshare", f"-Urm{more_namespaces}", "sh", "-ec", f'{script}; exec "$@"', "-"]


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str
    changes: dict
    refusals: list
    layer: Layer
    built_headers: bool


@cache
def best():
    return choose_containment(allow_none=True)


def containment(way, *, allow_network=False):
    kind, _ = WAYS[way]
    require(kind is OpenLayer or best().kind in (kind, DivertingLayer), best().notice)
    return Containment("", kind, best().parent, allow_network or kind is OpenLayer)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch, empty_working_directory):
    folder = tmp_path / "a b,c:d\\e"
    for each in (folder, tmp_path / "scratch"):
        each.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


def run(way, *command, replacing=None, before=(), kernels=None, allow_network=False):
    """Run a command in the project, and check that nothing of the layer is left."""
    replacements = {Path(name): data for name, data in (replacing or {}).items()}
    mounts = Path("/proc/self/mountinfo").read_text()
    scratch = Path("../scratch").resolve()
    chosen = containment(way, allow_network=allow_network)
    with chosen.layer(replacements, scratch, kernels) as layer:
        with tracing({}, layer.startup, scratch) as traced:
            hooks = traced.variables
        done = subprocess.run(
            [*before, *WAYS[way][1], *layer.command(command)],
            env=os.environ | layer.variables | hooks,
            capture_output=True,
            text=True,
            timeout=300,
        )
        changes = {
            os.path.relpath(path): new and new.read_bytes() for path, new in layer.changes().items()
        }
        refused = layer.refusals(done.stderr.strip().rpartition("\n")[2])
        built_headers = layer.built_headers()
    assert not layer.folder.exists()
    assert Path("/proc/self/mountinfo").read_text() == mounts
    refusals = list(map(os.path.relpath, refused))
    return Run(done.returncode, done.stdout, done.stderr, changes, refusals, layer, built_headers)


def python(code):
    return sys.executable, "-c", textwrap.dedent(code)


def make(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
