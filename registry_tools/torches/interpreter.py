"""A Python interpreter that has torch, described without importing torch."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from registry_tools.support.errors import RegtoolError
from registry_tools.torches.source import NoTorchError, TorchSource

_PROBE = """
import sys
sys.path[:] = [entry for entry in sys.path if entry]
import importlib.metadata, importlib.util, json, os, platform
spec = importlib.util.find_spec("torch")
found = list(importlib.metadata.distributions())[::-1]
print("\\n" + json.dumps({
    "python": platform.python_version(),
    "torch": spec.origin if spec else None,
    "packages": {each.metadata["Name"] or "": each.version for each in found},
    "markers": {
        "python_version": ".".join(platform.python_version_tuple()[:2]),
        "python_full_version": platform.python_version(),
        "implementation_name": sys.implementation.name,
        "implementation_version": "%d.%d.%d" % sys.implementation.version[:3],
        "platform_python_implementation": platform.python_implementation(),
        "os_name": os.name,
        "sys_platform": sys.platform,
        "platform_system": platform.system(),
        "platform_machine": platform.machine(),
    },
}))
"""
_PROBE_SECONDS = 60


@dataclass(frozen=True)
class Interpreter:
    executable: str
    python_version: str
    torch_root: Path
    packages: dict[str, str]
    markers: dict[str, str]
    """The values that a requirement's marker, such as `python_version < "3.12"`, is judged by."""

    @cached_property
    def torch_release(self) -> str | None:
        return TorchSource.at(self.torch_root).version


def find_interpreter(python: str | None) -> Interpreter:
    """Return the interpreter that was named, else the active environment's, else regtool's own."""
    if python is not None:
        executable = shutil.which(python)
        if executable is None:
            raise RegtoolError(
                f"--python {python}: no such program. Name a Python executable that has torch."
            )
        if interpreter := _probe(os.path.abspath(executable)):
            return interpreter
        raise RegtoolError(
            f"{python} has no torch. Install it with `{python} -m pip install torch`, "
            "or name another interpreter with --python."
        )
    for candidate in dict.fromkeys([*_active_environments(), sys.executable]):
        if interpreter := _probe(candidate):
            return interpreter
    raise NoTorchError(
        "No torch was found in the active environment. Install it (`pip install torch`), name an "
        "interpreter that has it (--python EXE), or, for commands that run no code, name a "
        "checkout, wheel or release (--torch SOURCE)."
    )


def _active_environments() -> list[str]:
    prefixes = filter(None, map(os.environ.get, ("VIRTUAL_ENV", "CONDA_PREFIX")))
    folders = (os.path.join(prefix, name) for prefix in prefixes for name in ("bin", "Scripts", ""))
    return list(filter(None, (shutil.which("python", path=folder) for folder in folders)))


def _probe(executable: str) -> Interpreter | None:
    try:
        answer = subprocess.run(
            [executable, "-c", _PROBE],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_PROBE_SECONDS,
            check=True,
        )
        told = json.loads(answer.stdout.splitlines()[-1])
        if not told["torch"]:
            return None
        root = Path(told["torch"]).parent
        return Interpreter(executable, told["python"], root, told["packages"], told["markers"])
    except (OSError, subprocess.SubprocessError, ValueError, LookupError, TypeError) as error:
        raise RegtoolError(
            f"{executable} does not answer as a Python interpreter. Name one with --python."
        ) from error
