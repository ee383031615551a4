"""What extraction finds."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, cast

from registry_tools.callsites.placeholders import has_prose
from registry_tools.callsites.signatures import Signature
from registry_tools.support.files import short_path


class HintText(NamedTuple):
    text: str
    conditional: bool = False


class Wording(NamedTuple):
    """One of the messages that a call can give. What is not known statically is a placeholder."""

    context: str
    explanation: str
    hints: tuple[HintText, ...]


class CallSite(NamedTuple):
    path: str
    """The path from the `torch` folder, with forward slashes."""
    line: int
    function: str
    gb_type: str
    wordings: tuple[Wording, ...]
    context_code: str | None = None
    """The argument's source, where it is not a literal."""
    explanation_code: str | None = None
    hints_code: str | None = None
    hints_complete: bool = True
    """False where some hints come from a list that cannot be read statically."""
    malformed: bool = False
    """Whether the call would fail, or garble its message. Its text is then not to be stored."""
    written: Sequence[int] = (0, 0, 0)
    """A checksum of the source of its context, its explanation and its hints, however laid out."""
    is_inferred: bool = False
    """Whether some of its text comes from variables."""
    catches_all: bool = False
    """Whether it is raised for any exception at all, by a blanket `except`."""

    @property
    def contexts(self) -> list[str]:
        return list(dict.fromkeys(wording.context for wording in self.wordings))

    @property
    def explanations(self) -> list[str]:
        """Return each explanation that the site can give, those with prose first."""
        texts = list(dict.fromkeys(wording.explanation for wording in self.wordings))
        return sorted(texts, key=lambda text: not has_prose(text)) if len(texts) > 1 else texts

    @property
    def hints(self) -> tuple[HintText, ...]:
        return merge_hints(wording.hints for wording in self.wordings)

    @property
    def texts(self) -> list[str]:
        """Return the type, and every context, explanation and hint that the site can give."""
        return [self.gb_type, *self.contexts, *self.explanations, *(x.text for x in self.hints)]


class FlaggedLine(NamedTuple):
    """A line that a source rule reports."""

    path: str
    line: int
    detail: str


class Flaw(NamedTuple):
    """Something wrong with one call, under the name of the rule that reports it."""

    rule: str
    gb_type: str | None
    at: FlaggedLine
    can_mend: bool = False


class Review(NamedTuple):
    """Checks that a scan is to run on each call, and whose results it caches."""

    key: str
    """It changes whenever the checks do."""
    of_call: Callable[..., tuple[list[Flaw], str]]
    """It is given a `WrittenCall`, and returns the `flaws` and `words` of a `FileScan`."""


class Definitions(NamedTuple):
    """What the calls of every file are read against."""

    hint_classes: dict[str, list[str]]
    hint_names: list[str]
    """All that `graph_break_hints.py` defines; empty where that is not known."""
    signatures: Mapping[str, Signature]
    review: Review | None = None

    @property
    def key(self) -> str:
        """Return a text that differs wherever a call may be read differently."""
        return json.dumps([*self[:3], self.review and self.review.key])

    @classmethod
    def from_json(cls, document: list[Any]) -> "Definitions":
        classes, names, signatures, _ = document
        return cls(classes, names, {name: Signature(*x) for name, x in signatures.items()})


class FileScan(NamedTuple):
    sites: list[CallSite]
    dynamic_types: list[FlaggedLine]
    raw_raises: list[FlaggedLine]
    unparsable: list[FlaggedLine]
    flaws: list[Flaw]
    words: str = ""
    """The words of each call's text, for the spelling check."""

    @classmethod
    def empty(cls) -> "FileScan":
        return cls([], [], [], [], [])

    @classmethod
    def joined(cls, parts: Iterable["FileScan"]) -> "FileScan":
        """Return what was found in all of the parts, each thing once."""
        *columns, words = zip(cls.empty(), *parts, strict=True)
        sites, *flagged = ([item for each in column for item in each] for column in columns)
        once = (list(dict.fromkeys(each)) for each in flagged)
        return cls._make((sites, *once, " ".join(filter(None, words))))

    def moved(self, down: int) -> "FileScan":
        """Return the same, for source that stands so many lines further down."""
        *located, flaws, words = cast(Any, self)
        lines = ([x._replace(line=x.line + down) for x in each] for each in located)
        flaws = [x._replace(at=x.at._replace(line=x.at.line + down)) for x in flaws]
        return FileScan._make((*lines, flaws, words))

    @classmethod
    def from_json(cls, document: list[Any]) -> "FileScan":
        sites, *flagged, flaws, words = document
        for site in sites:
            site[4] = tuple(
                Wording(context, explanation, tuple(map(HintText._make, hints)))
                for context, explanation, hints in site[4]
            )
        lines = ([*map(FlaggedLine._make, each)] for each in flagged)
        flaws = [Flaw(rule, name, FlaggedLine(*at), can) for rule, name, at, can in flaws]
        return cls._make(([*map(CallSite._make, sites)], *lines, flaws, words))


@dataclass
class SourceScan:
    """What was found in a whole torch."""

    by_path: dict[str, FileScan] = field(default_factory=dict)
    """The files in which anything was found, by their path from the `torch` folder."""
    root: Path | None = None
    """The `torch` folder; None where there is no source."""
    use_cache: bool = False
    definitions: Definitions = field(default_factory=lambda: Definitions({}, [], {}))
    sizes: dict[str, int] = field(default_factory=dict, compare=False)
    """The size of every Python file, by its whole path."""
    _short_paths: dict[str, str] = field(default_factory=dict, init=False, compare=False)

    @property
    def files(self) -> list[FileScan]:
        return list(self.by_path.values())

    @property
    def hint_classes(self) -> dict[str, list[str]]:
        return self.definitions.hint_classes

    def path_of(self, relative: str) -> str:
        if relative not in self._short_paths:
            self._short_paths[relative] = short_path(f"{self.root}/{relative}")
        return self._short_paths[relative]

    @cached_property
    def sites_by_type(self) -> dict[str, list[CallSite]]:
        found: dict[str, list[CallSite]] = {}
        for file in self.files:
            for site in file.sites:
                found.setdefault(site.gb_type, []).append(site)
        return found

    @property
    def unparsable(self) -> list[FlaggedLine]:
        return [line for file in self.files for line in file.unparsable]


def merge_hints(branches: Iterable[tuple[HintText, ...]]) -> tuple[HintText, ...]:
    """Return the hints of several branches as one list. One that a branch lacks is conditional."""
    lists = list(branches)
    if len(lists) == 1:
        return lists[0]
    certain = set.intersection(
        *({hint.text for hint in hints if not hint.conditional} for hints in lists)
    )
    texts = dict.fromkeys(hint.text for hints in lists for hint in hints)
    return tuple(HintText(text, text not in certain) for text in texts)
