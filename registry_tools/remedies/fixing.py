"""The library's entry point: from a command to the remedies that work on it."""

import difflib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.places import library_path, origin_of, portable_path
from registry_tools.errors import RegtoolError
from registry_tools.files import require_editable, short_path, write_atomically
from registry_tools.patches import split_lines, unified_diff
from registry_tools.remedies.judging import Reference
from registry_tools.remedies.model import Declined, Plan, Site
from registry_tools.remedies.proposals import Proposer
from registry_tools.remedies.report import FixReport, Kept, Rejected
from registry_tools.remedies.search import Search
from registry_tools.remedies.timing import measure_gain
from registry_tools.remedies.trials import Outcome, Trials
from registry_tools.terminal import one_line, plural
from registry_tools.triage.report import Break
from registry_tools.triage.triaging import why_silent


@dataclass(frozen=True)
class Limits:
    steps: int | None = None
    """Each run ends after this many compiled calls."""
    max_runs: int = 20
    timeout: float = 600


@dataclass
class Fix:
    report: FixReport
    own_texts: dict[Path, str]
    originals: dict[Path, str]

    def write(self) -> None:
        """Change the user's own files."""
        if self.own_texts and not self.report.verified:
            raise RegtoolError("Nothing was written, as the results could not be compared.")
        for path in self.own_texts:  # all or none, since they were only run together
            require_editable(path, self.originals[path].encode())
        for path, text in self.own_texts.items():
            write_atomically(path, text.encode(), was=self.originals[path].encode())
        self.report.written = sorted(map(short_path, self.own_texts))


class _Runs:
    def __init__(self, trials: Trials, limit: int, progress: Callable[[str], None]) -> None:
        self._trials, self._limit, self._progress = trials, limit, progress
        self.count = 0

    def __call__(self, plan: Plan, words: str, *, in_eager: bool = False) -> Outcome | None:
        if self.count >= self._limit:
            return None
        self.count += 1
        self._progress(f"Run {self.count}: {words}.")
        return self._trials.run(plan, in_eager=in_eager)


def fix(
    command: Sequence[str], catalogue: Catalogue, limits: Limits, progress: Callable[[str], None]
) -> Fix:
    """No file of the user's changes, but for what the command itself writes."""
    progress(
        f"The command will run several times, at most {limits.max_runs} (--max-runs), and do "
        "what it does each time." + " --steps N ends each run early." * (not limits.steps)
    )
    assert catalogue.linked.scan.root
    proposer = Proposer(catalogue.linked.scan.root, command)
    run = _Runs(Trials(command, catalogue, limits.steps, limits.timeout), limits.max_runs, progress)
    plain = run(Plan(), "the program as it is")
    assert plain
    _require_usable(plain, limits)
    remarks = [*plain.report.remarks]
    if plain.status and not plain.died_of_a_break:
        remarks.append(
            f"By itself the command ends with status {plain.status}: {plain.last_error_line}"
        )
    reference = _reference(plain, run, remarks) if plain.sites else Reference(plain, plain)
    best, search = plain, None
    if reference and plain.sites:
        search = Search(plain, reference, proposer, run)
        best = search.best()
    if reference is None or (search and search.was_cut_short):
        remarks.append(
            f"It stopped at {plural(limits.max_runs, 'run')}. More may help: --max-runs."
        )
    if reference and reference.incomparable and plain.sites:
        remarks.append(
            f"Results could not be compared, so nothing is verified: {reference.incomparable}."
        )
    return _fix_of(plain, best, reference, search, proposer, run.count, remarks)


def _require_usable(plain: Outcome, limits: Limits) -> None:
    if plain.timed_out:
        raise RegtoolError(
            f"The command did not end in {limits.timeout:g} s. Add --steps N, or raise --timeout."
        )
    if not plain.report.saw_compile:
        failure = f"The command failed ({plain.status}): {one_line(plain.last_error_line)}"
        raise RegtoolError(failure if plain.status else why_silent(plain.report, is_run=True))


def _reference(plain: Outcome, run: _Runs, remarks: list[str]) -> Reference | None:
    if not plain.died_of_a_break:
        again = run(Plan(), "the same again, to see whether it repeats itself")
        return Reference(plain, again) if again else None
    remarks.append("The command dies of a graph break, so trials are compared with its eager run.")
    first, second = (run(Plan(), "the program in eager", in_eager=True) for _ in range(2))
    return Reference(first, second) if first and second else None


def _fix_of(
    plain: Outcome,
    best: Outcome,
    reference: Reference | None,
    search: Search | None,
    proposer: Proposer,
    runs: int,
    remarks: list[str],
) -> Fix:
    originals, texts = proposer.originals, best.plan.texts
    own = {path: text for path, text in texts.items() if origin_of(str(path)) == "user"}

    def patch(paths: set[Path]) -> str:
        names = sorted(
            (library_path(str(path)) or portable_path(str(path)), path) for path in paths
        )
        return "".join(unified_diff(name, originals[path], texts[path]) for name, path in names)

    def at(name: str, site: Site) -> dict[str, Any]:
        line = _original_line(site, originals)
        return {"remedy": name, "gb_id": site.gb_id, "path": site.place.path or None, "line": line}

    tried = [] if search is None else list(search.rejected.values())
    refused = [*tried, *proposer.declined_at(best.sites, best.plan)]
    kept = {(each.key, each.edits): each for each in best.plan.remedies}.values()
    is_timed = reference is not None and best is not plain and not plain.died_of_a_break
    report = FixReport(
        before=plain.report.breaks,
        after=[_without_refuted_advice(each, best, refused) for each in best.report.breaks],
        other=best.report.other,
        verified=reference is not None and not reference.incomparable,
        runs=runs,
        settings=best.plan.settings,
        patch=patch(set(own)),
        library_patch=patch(texts.keys() - own.keys()),
        kept=[
            Kept(**at(x.name, x.site), kind="rewrite" if x.edits else "setting", price=x.price)
            for x in kept
        ],
        rejected=[
            Rejected(
                **at(each.name, each.site),
                reason=each.reason,
                was_run=any(each is x for x in tried),
            )
            for each in refused
        ],
        calls_compared=len(best.seconds),
        timing=measure_gain(plain.seconds, reference.second.seconds, best.seconds)
        if reference and is_timed
        else None,
        remarks=remarks,
    )
    return Fix(report, own, originals)


def _without_refuted_advice(found: Break, best: Outcome, refused: Sequence[Declined]) -> Break:
    """What was wrong as a remedy at this line is no better when done by hand."""
    if not (found.advice and found.advice.mended_by):
        return found
    places = (each.place for each in best.sites)
    here = {(x.path, x.function, x.code) for x in places if x[:2] == (found.path, found.line)}
    for name, site, _ in refused:
        is_here = (site.place.path, site.place.function, site.place.code) in here
        if is_here and any(each in name for each in found.advice.mended_by.split(", ")):
            return found.model_copy(update={"advice": None})
    return found


def _original_line(site: Site, originals: dict[Path, str]) -> int | None:
    """Earlier rewrites may have moved it."""
    place, source = site.place, site.clues.source
    original = originals.get(Path(place.path).resolve())
    if original is None or source is None or source == original:
        return place.line or None
    now, was = ([line.strip() for line in split_lines(text)] for text in (source, original))
    for tag, start, end, old_start, _ in difflib.SequenceMatcher(None, now, was).get_opcodes():
        if start < place.line <= end:
            return old_start + (place.line - start if tag == "equal" else 1)
    return place.line
