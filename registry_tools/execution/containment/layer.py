"""What the ways of containing one run have in common."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from registry_tools.execution.containment.caches import Caches
from registry_tools.execution.containment.failures import looks_like_network_failure
from registry_tools.execution.tracing import STARTUP, Hook
from registry_tools.support.errors import RegtoolError

_START = str(STARTUP / "start_contained.py")


class SetupError(RegtoolError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Cannot contain the program's writes ({cause}). Check that the temporary folder has"
            " room, or pass --uncontained to run on your real files."
        )
        self.cause = cause


class Layer:
    """The containment of one run. `folder` is the layer's own, and is deleted with it."""

    def __init__(
        self,
        folder: Path,
        replacements: Mapping[Path, bytes],
        scratch: Path,
        caches: Caches,
        allow_network: bool,
    ) -> None:
        self.folder, self.caches, self._allow_network = folder, caches, allow_network
        self._replacements = {path.resolve(): data for path, data in replacements.items()}
        self._writable = [str(path) for path in (scratch.resolve(), *caches.writable)]
        self.variables = dict(caches.variables)
        """The run's environment needs these variables."""
        replaced = [str(path) for path in self._replacements]
        self.startup: list[Hook] = [("layer.bytecode", (str(caches.bytecode), replaced))]
        (folder / "orders.json").write_text(json.dumps(self._prepare()))

    def _prepare(self) -> dict[str, object]:
        """Add this way's variables and hooks, and return its orders for `inprocess.entering`."""
        raise NotImplementedError

    def command(self, command: Sequence[str]) -> list[str]:
        """Return the contained command. It leaves no process, and SIGTERM kills all of it."""
        if sys.platform != "linux":
            return list(command)
        return [sys.executable, "-I", "-S", _START, str(self.folder), *command]

    def changes(self) -> dict[Path, Path | None]:
        """Return each file that the run changed, with where its content is, or None if deleted."""
        return {}

    def refusals(self, last_error_line: str) -> list[str]:
        """Return the paths of the writes that were refused, as far as they can be known."""
        return []

    def network_hint(self, error_text: str) -> str | None:
        """Return what to tell the user, if the run seems to have failed for lack of a network."""
        if self._allow_network or not looks_like_network_failure(error_text):
            return None
        return (
            "The program seems to need the network, which its runs do not get: pass"
            " --allow-network, and it then sends what it sends in every run."
        )

    def built_headers(self) -> bool:
        """Return whether the run had to build a precompiled header, which takes compile time."""
        return bool(self.caches.new_headers())

    def drop_unfinished_kernels(self) -> None:
        """Delete a killed run's kernels, since a later run would trust a half-written one."""
        if (self.folder / "unfinished").exists():
            self.caches.drop_new_kernels()

    def require_entered(self) -> None:
        failure = self.folder / "failure"
        if failure.exists() and (cause := failure.read_text()):
            raise SetupError(cause)

    def _stand_ins(self, contents: Mapping[Path, bytes]) -> dict[str, str]:
        """Write each file's new content to the layer's folder, and return where it is."""
        stand_ins = {}
        for number, (path, data) in enumerate(contents.items()):
            stand_in = self.folder / f"stand-in-{number}"
            stand_in.write_bytes(data)
            with suppress(FileNotFoundError):
                shutil.copymode(path, stand_in)
                # The same in every run, and not the time that any bytecode was made for.
                later = path.stat().st_mtime + 2
                os.utime(stand_in, (later, later))
            stand_ins[str(path)] = str(stand_in)
        return stand_ins


@contextmanager
def layer_folder(parent: Path) -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="regtool-", dir=parent)).resolve()
    try:
        yield folder
    finally:
        unlock(folder)
        shutil.rmtree(folder, ignore_errors=True)


def unlock(top: Path) -> None:
    """Let the owner enter all folders below `top`. An overlay or a program may have shut some."""
    for parent, folders, _ in os.walk(top):
        for folder in (os.path.join(parent, name) for name in folders):
            if not os.path.islink(folder):
                with suppress(OSError):
                    os.chmod(folder, 0o700)
