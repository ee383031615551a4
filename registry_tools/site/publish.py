"""Writing files into a folder that may hold other people's, which are never touched."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import to_json
from registry_tools.support.stored import read_model
from registry_tools.support.writing import write_atomically

MANIFEST = ".regtool-files.json"


class Manifest(BaseModel):
    """The files that regtool wrote into a folder, and so may replace or remove."""

    version: Literal[1]
    files: list[str]


def _note(folder: Path, names: Iterable[str]) -> None:
    manifest = Manifest(version=1, files=sorted(names))
    write_atomically(folder / MANIFEST, to_json(manifest.model_dump()).encode())


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def publish(files: Mapping[str, bytes], folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise RegtoolError(f"--out {folder} is a file. Name a folder.")
    ours: set[str] = set()
    if (folder / MANIFEST).exists():
        ours = set(read_model(folder / MANIFEST, Manifest, "Build into an empty folder.").files)
    changed = [name for name, content in files.items() if not _holds(folder / name, content)]
    if foreign := [name for name in changed if name not in ours and (folder / name).exists()]:
        raise RegtoolError(
            f"{folder / foreign[0]} was not written by regtool, and the site has a file of that "
            "name. Move it away, or name another folder with --out."
        )
    if not files.keys() <= ours:
        _note(folder, ours | files.keys())  # first, so that an interrupted run can be repeated
    for name in changed:
        write_atomically(folder / name, files[name])
    if stale := ours - files.keys():
        for path in (folder / name for name in stale):
            if path.is_file() and path.resolve().is_relative_to(folder.resolve()):
                path.unlink()
        _note(folder, files)
