"""Choosing the cases that a change can affect, and saying why."""

from dataclasses import dataclass, field
from pathlib import Path

from registry_tools.corpus.folders import BUNDLED
from registry_tools.corpus.reader import EXEMPTIONS, Case, Corpus
from registry_tools.lint.changes.change import Change
from registry_tools.lint.changes.footprints import Footprints
from registry_tools.support.terminal import plural
from registry_tools.verify.results import read_results

_MAX_NAMED = 3


@dataclass
class Selection:
    cases: set[Case] = field(default_factory=set)
    notices: list[str] = field(default_factory=list)

    def add(self, cases: list[Case], why: str) -> None:
        if new := set(cases) - self.cases:
            self.cases |= new
            self.notices.append(f"Chose {plural(len(new), 'script')} {why}.")


def select(
    change: Change,
    corpus: Corpus,
    runnable: list[Case],
    footprints: Footprints | str,
    *,
    with_hints: bool,
) -> Selection:
    """`footprints` may be the reason why there are none."""
    chosen = Selection()
    if change.wide:
        chosen.add(runnable, f"(all), as {_some(change.wide)}")
    chosen.add(
        [case for case in runnable if case.gb_id in change.ids],
        f"for the changed entry or call of {_some(sorted(change.ids))}",
    )
    chosen.add(_edited(change, corpus, runnable), "for changes in the corpus")
    if change.reworked:
        chosen.add(_showing(change.reworked, corpus, runnable), "on record as showing such a break")
    functions = [name for each in change.functions.values() for name in each]
    functions += [f"what may call {name}" for each in change.added.values() for name in each]
    if functions and (rest := [case for case in runnable if case not in chosen.cases]):
        names = _some(sorted(functions))
        if isinstance(footprints, str):
            chosen.add(rest, f"that may execute {names}: {footprints}")
        else:
            found = footprints.affected(rest, change, with_hints=with_hints)
            chosen.add([case for case in rest if found[case]], f"for executing {names}")
            chosen.add(
                [case for case in rest if found[case] is None],
                f"that may execute {names}: no earlier run shows what they execute on this torch",
            )
    # Some rules judge an id by all of its scripts together.
    ids = {case.gb_id for case in chosen.cases if case.gb_id}
    chosen.add([case for case in runnable if case.gb_id in ids], "for sharing an id with those")
    if unseen := change.unseen + _unseen_folders(change, corpus):
        chosen.notices.append(
            f"Taken as unchanged, since git does not track it in {change.history.root}: "
            f"{', '.join(unseen)}."
        )
    return chosen


def _some(names: list[str]) -> str:
    more = len(names) - _MAX_NAMED
    return ", ".join(names[:_MAX_NAMED]) + (f" and {more} more" if more > 0 else "")


def _edited(change: Change, corpus: Corpus, cases: list[Case]) -> list[Case]:
    changed = change.history.changed
    # A deleted script counts for its id, since the scripts that are left may be judged otherwise.
    folders = {path.parent.name.upper() for path in changed if path.suffix == ".py"}
    exempt = corpus.exemptions if any(path.name == EXEMPTIONS for path in changed) else {}
    names = {path.name for path in changed}

    def is_edited(case: Case) -> bool:
        scripts: list[Path] = [case.script.path, *([case.fix.path] if case.fix else [])]
        return any(path.name in names and path.resolve() in changed for path in scripts)

    return [each for each in cases if each.gb_id in folders | set(exempt) or is_edited(each)]


def _showing(ids: set[str], corpus: Corpus, cases: list[Case]) -> list[Case]:
    names = {
        name
        for record in read_results(*corpus.roots)
        for name, script in record.scripts.items()
        if ids.intersection(script.ids)
    }
    return [case for case in cases if case.script.name in names]


def _unseen_folders(change: Change, corpus: Corpus) -> list[str]:
    samples = {case.script.path.parent.parent: case.script.path for case in corpus.cases}
    return [
        f"the scripts in {folder}"
        for folder, path in samples.items()
        if folder != BUNDLED and not change.history.sees(path.resolve())
    ]
