"""Unpacking the few files that regtool reads from a torch wheel, on disk or in a package index."""

import shutil
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from packaging.version import Version

from registry_tools.support.cache import cache_dir, digest
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import MAX_FILE_BYTES
from registry_tools.torches.source import REGISTRY_NAME

# Every call site of 2.8 to 2.16 is in these. A wheel on disk is read whole.
_FETCHED = ("torch/_dynamo/", "torch/_subclasses/", "torch/version.py")
_MAX_UNPACKED_BYTES = 8 * MAX_FILE_BYTES
_LAYOUT = "wheels-v2"
_MAX_COPIES = 20
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError)


def unpack_wheel(path: Path) -> Path:
    """Return the `torch` folder of a wheel on disk, which is unpacked once."""
    try:
        with zipfile.ZipFile(path) as wheel:
            members = _members(wheel, ("torch/",))
            key = digest(*(f"{member.filename}:{member.CRC}" for member in members))
            return _unpacked(key[:24]) or _unpack(wheel, members, key[:24])
    except _UNREADABLE as error:
        raise RegtoolError(
            f"--torch {path}: not a readable wheel ({error}). A registry file goes with --registry."
        ) from error


def fetch_release(release: str, index_url: str | None) -> Path:
    """Return the `torch` folder of a release, which is fetched once."""
    version = Version(release)
    suffix = str(version).removeprefix(version.base_version)
    name = f"{version.major}.{version.minor}.{version.micro}{suffix}"
    # A setting can name any index, and what that serves must not pass for the release elsewhere.
    key = f"{name}-{digest(index_url)[:16]}" if index_url else name
    if folder := _unpacked(key):
        return folder
    from registry_tools.torches.index import read_release

    print(f"Fetching the source of torch {name} from the package index...", file=sys.stderr)
    try:
        return read_release(version, index_url, lambda x: _unpack(x, _members(x, _FETCHED), key))
    except _UNREADABLE as error:
        raise RegtoolError(
            f"The wheel of torch {name} is damaged ({error}). Replace it."
        ) from error


def _members(wheel: zipfile.ZipFile, prefixes: tuple[str, ...]) -> list[zipfile.ZipInfo]:
    members = [
        member
        for member in wheel.infolist()
        if member.filename.startswith(prefixes)
        and member.filename.endswith((".py", REGISTRY_NAME))
        and ".." not in PurePosixPath(member.filename).parts
    ]
    if not members:
        raise zipfile.BadZipFile("it holds no torch package")
    if sum(member.file_size for member in members) > _MAX_UNPACKED_BYTES:
        raise zipfile.BadZipFile(f"its source is over {_MAX_UNPACKED_BYTES // 2**20} MiB")
    return members


def _unpacked(name: str) -> Path | None:
    """Return an earlier copy, unless one of its files was lost or cut short since."""
    folder = cache_dir() / _LAYOUT / name
    listing = folder / "contents"
    if listing.is_file() and listing.read_bytes() == _contents(folder):
        return folder / "torch"
    return None


def _contents(folder: Path) -> bytes:
    files = sorted(path for path in (folder / "torch").rglob("*") if path.is_file())
    return digest(*(f"{path.relative_to(folder)}:{path.stat().st_size}" for path in files)).encode()


def _unpack(wheel: zipfile.ZipFile, members: list[zipfile.ZipInfo], name: str) -> Path:
    folder = cache_dir() / _LAYOUT / name
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        wheel.extractall(draft, members)
        (draft / "contents").write_bytes(_contents(draft))
        if not _unpacked(name):  # another run may have finished first
            shutil.rmtree(folder, ignore_errors=True)
            draft.rename(folder)
    copies = sorted(folder.parent.glob("*/contents"), key=lambda listing: -listing.stat().st_mtime)
    for listing in copies[_MAX_COPIES:]:
        shutil.rmtree(listing.parent, ignore_errors=True)
    return folder / "torch"
