"""A reproducer and its fix, with only those claims that a run supports."""

import difflib
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from registry_tools.catalogue.evidence import Evidence, OnRelease
from registry_tools.corpus.reader import Case
from registry_tools.corpus.records import ScriptRecord
from registry_tools.corpus.scripts import Script


class ReleaseSpan(NamedTuple):
    label: str
    result: OnRelease


@dataclass
class Cause:
    script: Script
    release: str | None
    """Where it was seen to give its break; None where it has not been run as it stands."""
    facts: ScriptRecord | None
    fix: Script | None
    """Only a fix that was verified on `release`."""
    message: str | None
    releases: list[OnRelease]
    compiles_from: str | None
    """A later release than the reader's, from which on it compiles as it is."""

    @property
    def is_mistake(self) -> bool:
        return self.facts is not None and self.facts.eager == "fails"

    @property
    def rank(self) -> tuple[int, ...]:
        """Its place on the page: the commonest, then those with a fix, valid code, the shortest."""
        return not self.script.declared.first, not self.fix, self.is_mistake, len(self.script.code)

    @property
    def spans(self) -> list[ReleaseSpan]:
        return release_spans(self.releases)

    @property
    def changed_lines(self) -> tuple[list[int], list[int]]:
        """The lines that the fix removes from the reproducer, and those that it adds."""
        before, after = self.script.code.split("\n"), (self.fix or self.script).code.split("\n")
        removed: list[int] = []
        added: list[int] = []
        for tag, start, end, new_start, new_end in difflib.SequenceMatcher(
            None, before, after
        ).get_opcodes():
            if tag != "equal":
                removed += [line + 1 for line in range(start, end) if before[line].strip()]
                added += [line + 1 for line in range(new_start, new_end) if after[line].strip()]
        return removed, added


def release_spans(releases: list[OnRelease]) -> list[ReleaseSpan]:
    """Neighbouring releases with one result, as one item."""
    spans = []
    for _, members in groupby(releases, key=lambda each: each[1:]):
        first, *rest = members
        spans.append(
            ReleaseSpan(f"{first.release} to {rest[-1].release}" if rest else first.release, first)
        )
    return spans


def cause_of(case: Case, evidence: Evidence) -> Cause | None:
    """None for a script that was run, and gave its break nowhere."""
    releases = evidence.across_releases(case)
    seen = [
        (record, facts)
        for record in (evidence.current, *reversed(evidence.records))
        if record and (facts := evidence.facts(case, record)) and facts.reproduced
    ]
    if not seen:
        was_run = any(each.state in ("compiles", "other") for each in releases)
        unusable = was_run or case.script.fault
        return None if unusable else Cause(case.script, None, None, None, None, releases, None)
    record, facts = seen[0]
    verified = case.fix if case.fix and facts.verified_fix == case.fix.fingerprint else None
    message = evidence.messages.get(case.script.name) if record is evidence.current else None
    clean = None
    for each in reversed(releases):
        if each.state != "compiles" or not evidence.is_later(each.release):
            break
        clean = each.release
    return Cause(case.script, record.release, facts, verified, message, releases, clean)
