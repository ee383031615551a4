"""The options that choose what a command works on."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    """The inputs that a command was given, each under the name of its flag."""

    torch: str | None = None
    python: str | None = None
    python_is_setting: bool = False
    """Whether `python` comes from a file of settings, which may be a stranger's."""
    registry: Path | None = None
    dynamo_dir: Path | None = None
    corpus: Path | None = None
    extra_corpus: Sequence[Path] = ()
    against: str | None = None
    index_url: str | None = None
    static: bool = False
    """No script is to be run."""
    no_cache: bool = False
    jobs: int | None = None
    timeout: float | None = None


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
