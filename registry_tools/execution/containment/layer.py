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
from registry_tools.execution.containment.network import looks_like_network_failure
from registry_tools.execution.tracing import Hook
from registry_tools.support.errors import RegtoolError

_HERE = Path(__file__).parent


class SetupError(RegtoolError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Cannot contain the program's writes ({cause}). Check that the temporary folder has"
            " room, or pass --uncontained to run on your real files."
        )
        self.cause = cause


class Layer:
    """For one run. `folder` is the layer's own, and goes with it."""

    def __init__(
        self,
        folder: Path,
        replacements: Mapping[Path, bytes],
        scratch: Path,
        caches: Caches,
        allow_network: bool,
    ) -> None:
        self.folder, self._caches, self._allow_network = folder, caches, allow_network
        self._replacements = {path.resolve(): data for path, data in replacements.items()}
        self._writable = [str(path) for path in (scratch.resolve(), *caches.writable)]
        self.variables = dict(caches.variables)
        """To add to the environment."""
        replaced = [str(path) for path in self._replacements]
        self.startup: list[Hook] = [("layer.bytecode", (str(caches.bytecode), replaced))]
        (folder / "orders.json").write_text(json.dumps(self._prepare()))

    def _prepare(self) -> dict[str, object]:
        """Add this way's variables and hooks, and return its orders for `enter.py`."""
        raise NotImplementedError

    def command(self, command: Sequence[str]) -> list[str]:
        """It ends as the plain command does, and leaves no process. SIGTERM kills all of it."""
        if sys.platform != "linux":
            return list(command)
        return [sys.executable, "-I", "-S", str(_HERE / "enter.py"), str(self.folder), *command]

    def changes(self) -> dict[Path, Path | None]:
        """Each file that the run wrote, with where its content is, or deleted, with None."""
        return {}

    def refusals(self, last_error_line: str) -> list[str]:
        """The paths of the writes that were refused, as far as they can be known."""
        return []

    def network_hint(self, error_text: str) -> str | None:
        """What to tell the user, if the run seems to have failed for lack of a network."""
        if self._allow_network or not looks_like_network_failure(error_text):
            return None
        return (
            "The program seems to need the network, which its runs do not get: pass"
            " --allow-network, and it then sends what it sends in every run."
        )

    def built_headers(self) -> bool:
        """Whether the run had to build a precompiled header, which adds to its compile time."""
        return self._caches.built_headers()

    def drop_unfinished_kernels(self) -> None:
        """A later run would trust a kernel that a killed compiler has half written."""
        if (self.folder / "unfinished").exists():
            self._caches.drop_new_kernels()

    def require_entered(self) -> None:
        failure = self.folder / "failure"
        if failure.exists() and (cause := failure.read_text()):
            raise SetupError(cause)

    def _stand_ins(self, contents: Mapping[Path, bytes]) -> dict[str, str]:
        """Writes each file's new content, and tells where."""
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
    """An overlay, and a program too, can leave folders that even their owner may not enter."""
    for parent, folders, _ in os.walk(top):
        for folder in (os.path.join(parent, name) for name in folders):
            if not os.path.islink(folder):
                with suppress(OSError):
                    os.chmod(folder, 0o700)
