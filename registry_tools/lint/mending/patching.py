"""Applying mends to files, in memory."""

import ast
import difflib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from registry_tools.callsites.extract import written_calls
from registry_tools.callsites.model import CallSite, SourceScan
from registry_tools.callsites.written import WrittenCall
from registry_tools.lint.findings import Finding, MendAt
from registry_tools.lint.mending.edits import TextEdit, with_edits
from registry_tools.lint.mending.strings import strings_in
from registry_tools.lint.rule import RULES, Rule
from registry_tools.support.files import read_bytes
from registry_tools.support.patches import split_lines
from registry_tools.support.syntax import UNPARSABLE
from registry_tools.usercode.files import Line, SourceFile

_MAX_PASSES = 30

_Job = tuple[Rule, MendAt]


class MendedSite(NamedTuple):
    """One call site, before and after all its mends."""

    was: CallSite
    now: CallSite
    changes_meaning: bool
    gains_cause: bool
    """It has a `from_exc` now."""
    loses_repeat: bool
    """A hint that it gave twice, it now gives once. Its `hints` show each only once anyway."""
    strings: Mapping[str, str]
    """What each string in its hints has become, as they are written."""


class Patch:
    """The source as it is with the mends so far. Paths are relative to the `torch` folder."""

    def __init__(self, scan: SourceScan) -> None:
        assert scan.root
        self._root, self._definitions = scan.root, scan.definitions._replace(review=None)
        self.before: dict[str, bytes] = {}
        self.after: dict[str, bytes] = {}
        self._calls: dict[tuple[str, int], tuple[WrittenCall, WrittenCall, set[Rule]]] = {}

    @property
    def sites(self) -> list[MendedSite]:
        return [
            MendedSite(
                old,
                site,
                any(rule.changes_meaning for rule in rules),
                was.lacks_cause and not now.lacks_cause,
                len(now.repeated_hints) < len(was.repeated_hints),
                _hint_strings(was, now),
            )
            for was, now, rules in self._calls.values()
            for old, site in zip(was.sites, now.sites, strict=False)
            if rules or old.wordings != site.wordings
        ]

    def apply(self, findings: Iterable[Finding]) -> list[tuple[str, Finding]]:
        """Return those whose mend changed something, each with the first file that it changed.

        Their lines are those of the source so far.
        """
        jobs = [(x, [(RULES[x.rule], at) for at in x.violation.mends]) for x in findings]
        by_file: dict[str, list[_Job]] = {}
        for job in dict.fromkeys(job for _, own in jobs for job in own):
            by_file.setdefault(job[1].path, []).append(job)
        applied = {job for path, own in by_file.items() for job in self._apply_in(path, own)}
        paths = ((x, [at.path for _, at in applied.intersection(own)]) for x, own in jobs)
        return [(min(changed), finding) for finding, changed in paths if changed]

    def _apply_in(self, path: str, jobs: list[_Job]) -> set[_Job]:
        original = self.before.get(path) or read_bytes(self._root / path)
        data = self.after.get(path, original)
        first = calls = written_calls(path, data, self._definitions)
        # Lines move, but a call keeps its number.
        waiting = [
            (number, rule, at)
            for rule, at in jobs
            for number, each in enumerate(calls)
            if at.line in (each.call.lineno, *(site.line for site in each.sites))
        ]
        applied: set[tuple[int, Rule, MendAt]] = set()
        for _ in range(_MAX_PASSES):
            chosen: list[TextEdit] = []
            for number, rule, at in waiting:
                assert rule.mend
                new = list(rule.mend(calls[number], *at.arguments))
                if new and not any(x[0] <= y[1] and y[0] <= x[1] for x in new for y in chosen):
                    chosen += new
                    applied.add((number, rule, at))
            if not chosen:
                break
            data = saved_like(SourceFile(data), with_edits(calls[0].module.text, sorted(chosen)))
            try:
                calls = written_calls(path, data, self._definitions)
            except UNPARSABLE:  # an odd layout. The file is left to its author
                return set()
        for number, (was, now) in enumerate(zip(first, calls, strict=True)):
            was, _, rules = self._calls.get((path, number), (was, now, set()))
            rules |= {rule for mended, rule, _ in applied if mended == number}
            self._calls[path, number] = was, now, rules
        if applied:
            self.before[path], self.after[path] = original, data
        return {(rule, at) for _, rule, at in applied}


def _hint_strings(was: WrittenCall, now: WrittenCall) -> dict[str, str]:
    def bodies(call: WrittenCall) -> list[str]:
        code = ast.get_source_segment(call.module.text, call.fields["hints"])
        return [each[3] for each in strings_in(code or "")]

    old, new = bodies(was), bodies(now)
    return dict(zip(old, new, strict=True)) if len(old) == len(new) else {}


def saved_like(file: SourceFile, text: str) -> bytes:
    """Return the text as the file would hold it. Each line that stays keeps its bytes."""
    lines = [Line(each, 0) for each in split_lines(text)]
    old, new = ([line.text for line in each] for each in (file.lines, lines))
    for was, now, count in difflib.SequenceMatcher(None, old, new).get_matching_blocks():
        lines[now : now + count] = file.lines[was : was + count]
    return file.encode(lines)
