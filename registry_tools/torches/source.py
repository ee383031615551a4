"""The files of one torch, wherever they come from."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from registry_tools.support.errors import RegtoolError

REGISTRY_NAME = "graph_break_registry.json"


class NoTorchError(RegtoolError):
    """No torch was named and none was found, which some commands can work around."""


class TorchSource(NamedTuple):
    root: Path
    """The `torch` folder."""
    dynamo: Path
    is_copy: bool = False
    """Whether it was unpacked from a wheel into the cache, and so is no place for changes."""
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
        """Return the release number without its build tag, read from the files as text."""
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
        """Yield the files with these suffixes. `on_error` hears of each unreadable folder."""
        linked = {os.path.join(os.path.realpath(self.root), "")}

        def is_new(folder: os.DirEntry[str]) -> bool:
            """Return False for a link to what is read under its real name, or in a circle."""
            if not folder.is_symlink():
                return True
            target = os.path.join(os.path.realpath(folder), "")
            is_known = target.startswith(tuple(linked))
            linked.add(target)
            return not is_known

        # The C++ headers are most of a torch's files, and hold nothing that regtool reads.
        headers, waiting = os.path.join(self.root, "include"), [str(self.root)]
        while waiting:
            folders, names = [], []
            try:
                for entry in os.scandir(waiting.pop()):
                    if not entry.is_dir():
                        if entry.name.endswith(suffixes):
                            names.append(entry.path)
                    elif entry.name != "__pycache__" and entry.path != headers and is_new(entry):
                        folders.append(entry.path)
            except OSError as error:
                if on_error:
                    on_error(error)
            yield from sorted(names)
            waiting += sorted(folders, reverse=True)
