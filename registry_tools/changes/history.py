"""What git knows of a working tree and one earlier revision."""

import os
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from registry_tools.errors import RegtoolError
from registry_tools.torches.source import TorchSource


def _git(folder: Path, *arguments: str) -> bytes | None:
    # A git hook's variables describe its own repository, as seen from that one's top folder.
    local = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
    environment = {name: value for name, value in os.environ.items() if name not in local}
    command = ["git", "--literal-pathspecs", *arguments]
    try:
        return subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        return None


def is_tracked(path: Path) -> bool:
    return bool(_git(path.parent, "ls-files", "--", path.name))


@dataclass(frozen=True)
class History:
    """Its paths have no links in the folders that lead to them."""

    root: Path
    commit: str

    @classmethod
    def since(cls, revision: str, folder: Path) -> "History":
        top = _git(folder, "rev-parse", "--show-toplevel")
        if top is None:
            raise RegtoolError(
                f"--changed needs git, and a repository, but {folder} is in none. "
                "Run it in a checkout, or name one with --torch."
            )
        root = Path(os.fsdecode(top.removesuffix(b"\n"))).resolve()
        commit = _git(root, "rev-parse", "--verify", "--end-of-options", revision + "^{commit}")
        if commit is None or not commit.strip().isalnum():
            raise RegtoolError(
                f"--changed {revision}: {root} has no such revision. Name one commit, such as "
                "HEAD; a shallow clone may need `git fetch`."
            )
        return cls(root, commit.decode().strip())

    def _paths(self, *arguments: str) -> set[Path]:
        listed = _git(self.root, *arguments)
        if listed is None:
            raise RegtoolError(f"`git {arguments[0]}` fails in {self.root}. Mend that repository.")
        return {self.root / os.fsdecode(name) for name in listed.split(b"\0") if name}

    @cached_property
    def changed(self) -> set[Path]:
        """Edited, new or deleted, whether committed or not. A move is a deletion and a new file."""
        edited = self._paths("diff", "--name-only", "--no-renames", "-z", self.commit, "--")
        return edited | self._paths("ls-files", "-z", "--others", "--exclude-standard")

    def sees(self, path: Path) -> bool:
        """Whether a change to this file would be among `changed`."""
        return path in self.changed or (path.is_relative_to(self.root) and is_tracked(path))

    def before(self, path: Path) -> bytes | None:
        name = path.relative_to(self.root).as_posix()
        return _git(self.root, "cat-file", "blob", f"{self.commit}:{name}")


def open_history(revision: str, source: TorchSource | None) -> History:
    """That of the torch, else that of the working directory, which may hold a corpus."""
    in_git = source is not None and is_tracked(source.dynamo)
    return History.since(revision, source.root if source and in_git else Path.cwd())
