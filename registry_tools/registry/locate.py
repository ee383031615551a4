"""A registry named as a file, as a torch, or as a git revision."""

import os
import subprocess
from pathlib import Path

from registry_tools.errors import RegtoolError
from registry_tools.registry.reader import Registry, parse_registry, read_registry
from registry_tools.torches.source import RELEASE, find_source

_GIT_PLACES = ("GIT_DIR", "GIT_WORK_TREE")


def registry_at(name: str, tracked: Path | None = None, index_url: str | None = None) -> Registry:
    """`tracked` is the file whose past a git revision refers to."""
    path = Path(name).expanduser()
    if path.exists() and not path.is_dir() and path.suffix != ".whl":
        registry = read_registry(path)
    elif path.exists() or RELEASE.fullmatch(name):
        registry = read_registry(find_source(name, None, index_url).require_registry())
    elif tracked:
        registry = _from_git(name, tracked)
    else:
        raise RegtoolError(
            f"{name}: no such file or folder. Name a registry file, a checkout, a wheel, "
            "or a release number such as 2.13.0."
        )
    return registry.require_readable()


def file_at_revision(revision: str, tracked: Path) -> bytes | None:
    """None where there is no git, no repository, no such revision, or no such file in it."""
    try:
        return subprocess.run(
            ["git", "cat-file", "blob", "--end-of-options", f"{revision}:./{tracked.name}"],
            cwd=tracked.parent,
            capture_output=True,
            check=True,
            # A hook's variables can hold paths that are relative to the top of the checkout.
            env={name: value for name, value in os.environ.items() if name not in _GIT_PLACES},
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        return None


def _from_git(revision: str, tracked: Path) -> Registry:
    data = file_at_revision(revision, tracked)
    if data is None:
        raise RegtoolError(
            f"--against {revision}: neither a file, a folder, a release number, nor a git revision "
            f"that has {tracked.name}. Name one of those; a shallow clone may need `git fetch`."
        )
    return parse_registry(data, Path(f"{revision}:./{tracked.name}"))
