"""What the ways of containing one run have in common."""

import getpass
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from registry_tools.cache import cache_dir
from registry_tools.errors import RegtoolError
from registry_tools.execution.tracing import Hook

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

    def __init__(self, folder: Path, replacements: Mapping[Path, bytes], scratch: Path) -> None:
        self._folder, self._scratch = folder, scratch.resolve()
        self._replacements = {path.resolve(): data for path, data in replacements.items()}
        self._cache = _lasting_cache(self._scratch)
        self.variables = {
            "TORCHINDUCTOR_CACHE_DIR": str(self._cache / "inductor"),
            "TRITON_CACHE_DIR": str(self._cache / "triton"),
            "CUDA_CACHE_PATH": str(self._cache / "cuda"),
        }
        """To add to the environment."""
        replaced = [str(path) for path in self._replacements]
        self.startup: list[Hook] = [("layer.bytecode", (str(self._cache / "bytecode"), replaced))]

    def command(self, command: Sequence[str]) -> list[str]:
        """It becomes the plain command, so the process, its signals and its status are the same."""
        return [sys.executable, "-I", "-S", str(_HERE / "enter.py"), str(self._folder), *command]

    def changes(self) -> dict[Path, Path | None]:
        """Each file that the run wrote, with where its content is, or deleted, with None."""
        return {}

    def refusals(self, last_error_line: str) -> list[str]:
        """The paths of the writes that were refused, as far as they can be known."""
        return []

    def network_hint(self, error_text: str) -> str | None:
        """What to tell the user, if the run seems to have failed for lack of a network."""
        return None

    def built_headers(self) -> bool:
        """Whether the run had to build a precompiled header, which adds to its compile time."""
        return False

    def require_entered(self) -> None:
        failure = self._folder / "failure"
        if failure.exists() and (cause := failure.read_text()):
            raise SetupError(cause)

    def _order(self, way: str, **orders: object) -> None:
        (self._folder / "orders.json").write_text(json.dumps({way: orders}))

    def _stand_ins(self, contents: Mapping[Path, bytes]) -> dict[str, str]:
        """Writes each file's new content, and tells where."""
        stand_ins = {}
        for number, (path, data) in enumerate(contents.items()):
            stand_in = self._folder / f"stand-in-{number}"
            stand_in.write_bytes(data)
            with suppress(FileNotFoundError):
                shutil.copymode(path, stand_in)
                # The same in every run, and not the time that any bytecode was made for.
                later = path.stat().st_mtime + 2
                os.utime(stand_in, (later, later))
            stand_ins[str(path)] = str(stand_in)
        return stand_ins


def header_cache_in(temporary: Path) -> Path:
    """Where Inductor keeps its precompiled headers, whatever TORCHINDUCTOR_CACHE_DIR says."""
    try:
        user = re.sub(r'[\\/:*?"<>|]', "_", getpass.getuser())
    except (KeyError, OSError):
        user = f"uid_{os.getuid()}"
    return temporary / f"torchinductor_{user}" / "precompiled_headers"


def _lasting_cache(scratch: Path) -> Path:
    cache = cache_dir().resolve() / "runs"
    with suppress(OSError):
        (cache / "headers").mkdir(parents=True, exist_ok=True)
        if os.access(cache, os.W_OK):
            return cache
    # A cache that cannot be used only costs time.
    (scratch / "cache" / "headers").mkdir(parents=True, exist_ok=True)
    return scratch / "cache"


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
