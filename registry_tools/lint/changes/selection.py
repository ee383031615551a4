"""Choosing the cases that a change can affect, and saying why."""

from collections.abc import Callable

from registry_tools.corpus.folders import BUNDLED
from registry_tools.corpus.reader import EXEMPTIONS, Case, Corpus
from registry_tools.execution.pool import Pool
from registry_tools.lint.changes.change import Change
from registry_tools.lint.changes.footprints import Footprints
from registry_tools.support.terminal import plural
from registry_tools.verify.results import read_results

_MAX_NAMED = 3


def leave_out(
    change: Change, corpus: Corpus, pool: Pool, footprints: Footprints | str
) -> tuple[list[Case], list[str]]:
    """Return the cases that need not run, and notices on why the others must.

    `footprints` may be the reason why there are none.
    """
    runnable = [case for case in corpus.cases if not case.script.unmet_need(pool.interpreter)]
    rest, notices = list(runnable), []

    def choose(is_affected: Callable[[Case], object], why: str) -> None:
        count, rest[:] = len(rest), [case for case in rest if not is_affected(case)]
        if count > len(rest):
            notices.append(f"Chose {plural(count - len(rest), 'script')} {why}.")

    choose(lambda _: change.wide, f"(all), as {_some(change.wide)}")
    names = _some(sorted(change.ids))
    choose(lambda case: case.gb_id in change.ids, f"for the changed entry or call of {names}")
    choose(_edited(change, corpus), "for changes in the corpus")
    showing = {
        name
        for results in (read_results(*corpus.roots) if change.reworked else ())
        for name, script in results.scripts.items()
        if change.reworked.intersection(script.ids)
    }
    choose(lambda case: case.script.name in showing, "on record as showing such a break")
    functions = [name for each in change.functions.values() for name in each]
    functions += [f"what may call {name}" for each in change.added.values() for name in each]
    names = _some(sorted(functions))
    if isinstance(footprints, str):
        choose(lambda _: functions, f"that may execute {names}: {footprints}")
    elif functions:
        found = footprints.affected(rest, change)
        choose(found.get, f"for executing {names}")
        unknown = "no earlier run shows what they execute on this torch"
        choose(lambda case: found[case] is None, f"that may execute {names}: {unknown}")
    # Some rules judge an id by all of its scripts together.
    ids = {case.gb_id for case in set(runnable).difference(rest) if case.gb_id}
    choose(lambda case: case.gb_id in ids, "for sharing an id with those")
    if unseen := change.unseen + _unseen_folders(change, corpus):
        notices.append(
            f"Taken as unchanged, since git does not track it in {change.history.root}: "
            f"{', '.join(unseen)}."
        )
    summary = (
        f"Left out {len(rest)} of {len(runnable)} scripts, which the change since "
        f"{change.history.commit[:10]} does not reach."
    )
    return rest, [summary, *notices]


def _some(names: list[str]) -> str:
    more = len(names) - _MAX_NAMED
    return ", ".join(names[:_MAX_NAMED]) + (f" and {more} more" if more > 0 else "")


def _edited(change: Change, corpus: Corpus) -> Callable[[Case], bool]:
    """Return a test of whether a case's files, or others of its id, have changed."""
    changed = change.history.changed
    # A deleted script counts for its id, since the scripts that are left may be judged otherwise.
    ids = {path.parent.name.upper() for path in changed if path.suffix == ".py"}
    if any(path.name == EXEMPTIONS for path in changed):
        ids.update(corpus.exemptions)
    return lambda case: (
        case.gb_id in ids
        or any(script and script.path.resolve() in changed for script in (case.script, case.fix))
    )


def _unseen_folders(change: Change, corpus: Corpus) -> list[str]:
    samples = {case.script.path.parent.parent: case.script.path for case in corpus.cases}
    return [
        f"the scripts in {folder}"
        for folder, path in samples.items()
        if folder != BUNDLED and not change.history.sees(path.resolve())
    ]
