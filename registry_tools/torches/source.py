"""The files of one torch, wherever they come from."""

import importlib.util
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from registry_tools.errors import RegtoolError

REGISTRY_NAME = "graph_break_registry.json"
RELEASE = re.compile(r"\d+\.\d+(\.\d+)?((a|b|rc|\.dev|\.post)\d+)?(\+[\w.]+)?")


@dataclass(frozen=True)
class TorchSource:
    root: Path
    """The `torch` folder."""
    dynamo: Path
    is_copy: bool = False
    """Unpacked from a wheel into the cache, so not a place to make changes."""
    python: str | None = None
    """The version of the interpreter in which it was found."""

    @classmethod
    def at(cls, root: Path, *, is_copy: bool = False, python: str | None = None) -> "TorchSource":
        return cls(root, root / "_dynamo", is_copy, python)

    @property
    def is_installed(self) -> bool:
        home = self.root.resolve().parent
        return home.name in ("site-packages", "dist-packages") or any(
            home.glob("torch-*.dist-info")
        )

    @property
    def registry_path(self) -> Path:
        return self.dynamo / REGISTRY_NAME

    @property
    def version(self) -> str | None:
        """The release number without its build tag, read from the files as text."""
        for path, pattern in (
            (self.root / "version.py", rb"""__version__\s*=\s*['"](\d[\w.]*)"""),
            (self.root.parent / "version.txt", rb"(\d[\w.]*)"),
        ):
            if path.is_file() and (found := re.search(pattern, path.read_bytes())):
                return found[1].decode()
        return None

    @property
    def label(self) -> str:
        return f"torch {self.version}" if self.version else f"the torch in {self.root}"

    def require_registry(self) -> Path:
        if not self.registry_path.is_file():
            raise RegtoolError(
                f"{self.label} has no graph break registry ({self.registry_path} is missing); "
                "torch has one from 2.8. Upgrade torch, or name a newer one with --torch."
            )
        return self.registry_path

    def files(
        self, *suffixes: str, on_error: Callable[[OSError], None] | None = None
    ) -> Iterator[str]:
        """`on_error` hears of each folder that cannot be read."""
        linked: set[str] = {os.path.realpath(self.root)}
        for folder, subfolders, names in os.walk(self.root, onerror=on_error, followlinks=True):
            if folder != str(self.root) and os.path.islink(folder):
                target = os.path.join(os.path.realpath(folder), "")
                if any(target.startswith(os.path.join(each, "")) for each in linked):
                    subfolders.clear()  # it is read under its real name, or leads in a circle
                    continue
                linked.add(target)
            # The C++ headers are most of a torch's files, and hold nothing that regtool reads.
            skipped = {"__pycache__", "include"} if folder == str(self.root) else {"__pycache__"}
            subfolders[:] = sorted(set(subfolders) - skipped)
            yield from (folder + os.sep + name for name in sorted(names) if name.endswith(suffixes))


def find_source(
    torch: str | None, python: str | None = None, index_url: str | None = None
) -> TorchSource:
    """What `--torch` names, else the checkout around here, else the torch of `--python`."""
    if torch is not None:
        return _named_source(torch, index_url)
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / "torch" / "_dynamo").is_dir():
            return TorchSource.at(folder / "torch")
    active = os.environ.get("VIRTUAL_ENV") or os.environ.get("CONDA_PREFIX") or sys.prefix
    if python is None and active == sys.prefix:  # no need to start an interpreter to ask it
        spec = importlib.util.find_spec("torch")
        if spec and spec.origin:
            return TorchSource.at(Path(spec.origin).parent)
    from registry_tools.torches.interpreter import find_interpreter

    interpreter = find_interpreter(python)
    return TorchSource.at(interpreter.torch_root, python=interpreter.python_version)


def source_around(dynamo: Path) -> TorchSource:
    """The torch that `--dynamo-dir` points into. Any other folder is read by itself."""
    if not dynamo.is_dir():
        raise RegtoolError(f"--dynamo-dir {dynamo}: no such folder. Name torch/_dynamo.")
    dynamo = dynamo.resolve()
    return TorchSource(dynamo.parent if dynamo.name == "_dynamo" else dynamo, dynamo)


def _named_source(name: str, index_url: str | None) -> TorchSource:
    path = Path(os.path.abspath(os.path.expanduser(name)))
    if path.is_dir():
        for root in (path / "torch", path):
            if (root / "_dynamo").is_dir() or (root / "version.py").is_file():
                return TorchSource.at(root)
    if path.is_file():
        from registry_tools.torches.wheels import unpack_wheel

        return TorchSource.at(unpack_wheel(path), is_copy=True)
    if RELEASE.fullmatch(name):
        from registry_tools.torches.wheels import fetch_release

        return TorchSource.at(fetch_release(name, index_url), is_copy=True)
    fault = "this folder holds no torch/_dynamo" if path.is_dir() else "no such file or folder"
    raise RegtoolError(
        f"--torch {name}: {fault}. Name a PyTorch checkout, a torch folder, a wheel, "
        "or a release number such as 2.13.0."
    )
