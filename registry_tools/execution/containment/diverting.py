"""A layer that takes the run's writes, and in which the replaced files simply are the files."""

import errno
import glob
import json
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from registry_tools.execution.containment.layer import Layer, header_cache_in, unlock
from registry_tools.execution.containment.refusals import is_bytecode, refused_in
from registry_tools.execution.containment.uppers import changes_in
from registry_tools.execution.containment.view import mount_points

# A read-only mount; another user's file; a rename between overlays, or of one.
_REFUSALS = (errno.EROFS, errno.EOVERFLOW, errno.EXDEV, errno.EBUSY)


class DivertingLayer(Layer):
    def __init__(self, folder: Path, replacements: Mapping[Path, bytes], scratch: Path) -> None:
        super().__init__(folder, replacements, scratch)
        # Python and pytest both take an empty file for bytecode that is out of date.
        stale = {each: b"" for path in self._replacements for each in _bytecode_of(path)}
        headers = header_cache_in(Path(tempfile.gettempdir())).resolve()
        self._order(
            "divert",
            stand_ins=self._stand_ins(self._replacements | stale),
            write_through=[str(self._scratch), str(self._cache)],
            caches={str(headers): str(self._cache / "headers")},
        )
        self.startup.append(("layer.renames", [sorted(map(str, mount_points()))]))

    def changes(self) -> dict[Path, Path | None]:
        self.require_entered()
        unlock(self._folder)
        record = self._folder / "uppers.json"
        uppers = json.loads(record.read_bytes()) if record.exists() else {}
        changes = {}
        for top, upper in uppers.items():
            for path, new in changes_in(Path(upper), Path(top)):
                content = new and self._readable(new)
                if not (is_bytecode(path) or self._is_replacement(path, content)):
                    changes[path] = content
        return changes

    def refusals(self, last_error_line: str) -> list[str]:
        return refused_in(last_error_line, _REFUSALS)

    def _readable(self, new: Path) -> Path:
        if new.is_symlink():  # followed from outside the layer, it would lead to the wrong file
            descriptor, name = tempfile.mkstemp(dir=self._folder)
            with open(descriptor, "wb") as file:
                file.write(b"symbolic link to " + os.readlink(bytes(new)))
            return Path(name)
        if new.is_relative_to(self._folder) and not os.access(new, os.R_OK):
            new.chmod(0o600)
        return new

    def _is_replacement(self, path: Path, content: Path | None) -> bool:
        if content is None or path not in self._replacements:
            return False
        return content.read_bytes() == self._replacements[path]


def _bytecode_of(source: Path) -> list[Path]:
    found = (source.parent / "__pycache__").glob(f"{glob.escape(source.stem)}.*.pyc")
    return [path.resolve() for path in found]
