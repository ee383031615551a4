"""Applying mends to files, in memory."""

import ast
import difflib
from collections.abc import Iterable

from registry_tools.callsites.extract import written_calls
from registry_tools.callsites.model import SourceScan
from registry_tools.callsites.slips import strings_in
from registry_tools.callsites.written import WrittenCall
from registry_tools.lint.findings import Mend
from registry_tools.lint.mending.calls import Splice, splices_for
from registry_tools.lint.mending.edits import Change
from registry_tools.support.files import read_bytes
from registry_tools.support.patches import split_lines
from registry_tools.support.syntax import UNPARSABLE
from registry_tools.usercode.files import Line, SourceFile

_MAX_PASSES = 30


class Patch:
    """The source as it is with the mends so far. Paths are relative to the `torch` folder."""

    def __init__(self, scan: SourceScan) -> None:
        assert scan.root
        self._root, self._definitions = scan.root, scan.definitions
        self.before: dict[str, bytes] = {}
        self.after: dict[str, bytes] = {}
        self._calls: dict[tuple[str, int], tuple[WrittenCall, WrittenCall, set[str]]] = {}

    @property
    def changes(self) -> list[Change]:
        return [
            Change(old, site, frozenset(rules), _gains_cause(was, now), _hint_strings(was, now))
            for was, now, rules in self._calls.values()
            for old, site in zip(was.sites, now.sites, strict=False)
            if rules or old.wordings != site.wordings
        ]

    def apply(self, mends: Iterable[Mend]) -> set[Mend]:
        """Gives those that changed something. Their lines are those of the source so far."""
        by_file: dict[str, list[Mend]] = {}
        for mend in dict.fromkeys(mends):
            by_file.setdefault(mend.path, []).append(mend)
        return {mend for path, own in by_file.items() for mend in self._apply_in(path, own)}

    def _apply_in(self, path: str, mends: list[Mend]) -> set[Mend]:
        original = self.before.get(path) or read_bytes(self._root / path)
        data = self.after.get(path, original)
        first = calls = written_calls(path, data, self._definitions)
        # Lines move, but a call keeps its number.
        waiting = [
            (number, mend)
            for mend in mends
            for number, each in enumerate(calls)
            if mend.line in (each.call.lineno, *(site.line for site in each.sites))
        ]
        # A hint that is added may need an import.
        imports = [
            (n, x._replace(rule="malformed-call"))
            for n, x in waiting
            if x.rule == "missing-user-error"
        ]
        applied: set[Mend] = set()
        for _ in range(_MAX_PASSES):
            chosen: list[Splice] = []
            for number, mend in waiting + imports:
                new = splices_for(mend, calls[number])
                if not any(x.start <= y.end and y.start <= x.end for x in new for y in chosen):
                    chosen += new
                    applied |= {mend} if new else set()
            if not chosen:
                break
            text = calls[0].module.text
            for start, end, code in sorted(chosen, reverse=True):
                text = text[:start] + code + text[end:]
            data = saved_like(SourceFile(data), text)
            try:
                calls = written_calls(path, data, self._definitions)
            except UNPARSABLE:  # an odd layout. The file is left to its author
                return set()
        for number, (was, now) in enumerate(zip(first, calls, strict=True)):
            was, _, rules = self._calls.get((path, number), (was, now, set()))
            rules |= {mend.rule for n, mend in waiting if n == number and mend in applied}
            self._calls[path, number] = was, now, rules
        if applied:
            self.before[path], self.after[path] = original, data
        return applied & set(mends)


def _gains_cause(was: WrittenCall, now: WrittenCall) -> bool:
    before, after = ({each.arg for each in x.call.keywords} for x in (was, now))
    return "from_exc" in after - before


def _hint_strings(was: WrittenCall, now: WrittenCall) -> dict[str, str]:
    def bodies(written: WrittenCall) -> list[str]:
        hints = written.fields.get("hints")
        code = hints and ast.get_source_segment(written.module.text, hints)
        return [each[3] for each in strings_in(code or "")]

    old, new = bodies(was), bodies(now)
    return dict(zip(old, new, strict=True)) if len(old) == len(new) else {}


def saved_like(file: SourceFile, text: str) -> bytes:
    """Each line that stays keeps its bytes."""
    lines = [Line(each, 0) for each in split_lines(text)]
    old, new = ([line.text for line in each] for each in (file.lines, lines))
    for was, now, count in difflib.SequenceMatcher(None, old, new).get_matching_blocks():
        lines[now : now + count] = file.lines[was : was + count]
    return file.encode(lines)
