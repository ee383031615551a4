"""A registry named as a file, as a torch, or as a git revision."""

from pathlib import Path

from registry_tools.registry.reader import Registry, parse_registry, read_registry
from registry_tools.support.errors import RegtoolError
from registry_tools.support.git import file_at_revision
from registry_tools.torches.discovery import RELEASE, named_source


def registry_at(name: str, tracked: Path | None = None, index_url: str | None = None) -> Registry:
    """Return the registry of that name. `tracked` is the file that a git revision refers to."""
    path = Path(name).expanduser()
    if path.exists() and not path.is_dir() and path.suffix != ".whl":
        registry = read_registry(path)
    elif path.exists() or RELEASE.fullmatch(name):
        registry = read_registry(named_source(name, index_url).require_registry())
    elif tracked:
        registry = _from_git(name, tracked)
    else:
        raise RegtoolError(
            f"{name}: no such file or folder. Name a registry file, a checkout, a wheel, "
            "or a release number such as 2.13.0."
        )
    return registry.require_readable()


def _from_git(revision: str, tracked: Path) -> Registry:
    data = file_at_revision(revision, tracked)
    if data is None:
        raise RegtoolError(
            f"{revision}: no such file, folder or release number, nor a git revision "
            f"that has {tracked.name}. Name one of those; a shallow clone may need `git fetch`."
        )
    return parse_registry(data, Path(f"{revision}:./{tracked.name}"))
