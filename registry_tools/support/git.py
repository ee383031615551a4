"""Asking git. It runs no program that a repository names."""

import os
from pathlib import Path

# A clone can hold a folder that is laid out as a repository, with settings of its own.
_SAFELY = ("-c", "safe.bareRepository=explicit", "-c", "core.fsmonitor=", "--literal-pathspecs")
# A hook's variables describe its own repository, as seen from that one's top folder.
_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")


def git(folder: Path, *arguments: str) -> bytes | None:
    """Return git's output, or None where it fails or is not installed."""
    real = Path(os.path.realpath(folder))
    if not any(os.path.lexists(each / ".git") for each in (real, *real.parents)):
        return None
    import subprocess  # which, with starting git in vain, would be a twentieth of a static lint

    environment = {name: value for name, value in os.environ.items() if name not in _OF_A_HOOK}
    command = ["git", *_SAFELY, *arguments]
    try:
        return subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        return None


def is_tracked(path: Path) -> bool:
    return bool(git(path.parent, "ls-files", "--", path.name))


def file_at_revision(revision: str, path: Path) -> bytes | None:
    """Return the file as it was, or None where git has no such revision or no such file in it."""
    folder = next(each for each in path.absolute().parents if each.is_dir())
    name = path.absolute().relative_to(folder).as_posix()
    return git(folder, "cat-file", "blob", "--end-of-options", f"{revision}:./{name}")
