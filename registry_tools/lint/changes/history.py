"""What git knows of a working tree and one earlier revision."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from registry_tools.support.errors import RegtoolError
from registry_tools.support.git import file_at_revision, git, is_tracked
from registry_tools.torches.source import TorchSource


@dataclass(frozen=True)
class History:
    """A working tree and an earlier commit. No folder on its paths is a link."""

    root: Path
    commit: str

    @classmethod
    def since(cls, revision: str, folder: Path) -> "History":
        top = git(folder, "rev-parse", "--show-toplevel")
        if top is None:
            raise RegtoolError(
                f"--changed needs git, and a repository, but {folder} is in none. "
                "Run it in a checkout, or name one with --torch."
            )
        root = Path(os.fsdecode(top.removesuffix(b"\n"))).resolve()
        commit = git(root, "rev-parse", "--verify", "--end-of-options", revision + "^{commit}")
        if commit is None or not commit.strip().isalnum():
            raise RegtoolError(
                f"--changed {revision}: {root} has no such revision. Name one commit, such as "
                "HEAD; a shallow clone may need `git fetch`."
            )
        return cls(root, commit.decode().strip())

    def _paths(self, *arguments: str) -> set[Path]:
        listed = git(self.root, *arguments)
        if listed is None:
            raise RegtoolError(f"`git {arguments[0]}` fails in {self.root}. Mend that repository.")
        return {self.root / os.fsdecode(name) for name in listed.split(b"\0") if name}

    @cached_property
    def changed(self) -> set[Path]:
        """Return the files that are edited, new or deleted, whether that is committed or not."""
        edited = self._paths("diff", "--name-only", "--no-renames", "-z", self.commit, "--")
        return edited | self._paths("ls-files", "-z", "--others", "--exclude-standard")

    def sees(self, path: Path) -> bool:
        """Return whether a change to this file would be among `changed`."""
        return path in self.changed or (path.is_relative_to(self.root) and is_tracked(path))

    def before(self, path: Path) -> bytes | None:
        return file_at_revision(self.commit, path)


def open_history(revision: str, source: TorchSource | None) -> History:
    """Return the torch's history, else the working directory's, which may hold a corpus."""
    in_git = source is not None and is_tracked(source.dynamo)
    return History.since(revision, source.root if source and in_git else Path.cwd())
