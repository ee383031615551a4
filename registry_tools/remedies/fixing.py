"""The library's entry point: from a command to the remedies that work on it."""

import signal
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from registry_tools.callsites.hint_names import ConfigModules
from registry_tools.catalogue.evidence import version_of
from registry_tools.catalogue.pages import Catalogue
from registry_tools.execution.containment.choosing import choose_containment
from registry_tools.remedies import yours
from registry_tools.remedies.faults import TrialReference
from registry_tools.remedies.model import Declined, Plan, Remedy
from registry_tools.remedies.objections import Examined, Examiner
from registry_tools.remedies.proposals import proposals
from registry_tools.remedies.reporting import Fix, Result, fix_of
from registry_tools.remedies.search import Search
from registry_tools.remedies.situation import Situation
from registry_tools.remedies.trials import Trial, Trials
from registry_tools.support.errors import RegtoolError
from registry_tools.support.terminal import one_line, plural
from registry_tools.triage.runs.reference import IncomparableError
from registry_tools.triage.runs.runner import Limits, OutOfRunsError
from registry_tools.triage.triaging import why_silent
from registry_tools.usercode.places import is_own

_PATCHES_A_LIBRARY = "a run may need a library to be patched"


@dataclass(frozen=True)
class Wishes:
    unsafe: bool = False
    writes: bool = False
    uncontained: bool = False
    allow_network: bool = False
    own_change: Path | None = None
    """A patch or settings, to be tried in place of regtool's remedies."""


def fix(
    command: Sequence[str],
    catalogue: Catalogue,
    limits: Limits,
    progress: Callable[[str], None],
    wishes: Wishes = Wishes(),
) -> Fix:
    containment = choose_containment(
        allow_none=wishes.uncontained, allow_network=wishes.allow_network
    )
    with Trials.open(command, catalogue, limits, containment, progress) as trials:
        file = wishes.own_change
        change = yours.read(file, trials.originals, _torch_root(catalogue)) if file else None
        progress(
            f"The command will run several times, at most {limits.max_runs} (--max-runs), and also "
            "on other data than its own."
        )
        progress(containment.notice)
        if change and not all(is_own(each.path) for each in change.edits):
            trials.launcher.stay_cold(_PATCHES_A_LIBRARY)
        plain = trials.first()
        # A run with a patched library cannot share its imports, and all have to start alike.
        may_patch = wishes.unsafe and any(x.origin == "library" for x in plain.report.breaks)
        if may_patch and trials.has_run_left and not trials.launcher.why_cold:
            trials.launcher.stay_cold(_PATCHES_A_LIBRARY)
            plain = trials.first()
        _require_usable(plain, limits)
        return conclude(plain, trials, change, wishes)


def conclude(plain: Trial, trials: Trials, change: Remedy | None, wishes: Wishes = Wishes()) -> Fix:
    """Go on from the first run: test the user's change, or else search for remedies."""
    result = Result(plain, remarks=[*plain.report.remarks, *plain.obstacles])
    try:
        if change:
            result.tried, result.status = change.subject, 2
            yours.judge(change, plain, _reference(plain, trials), trials, result)
        else:
            _search(plain, trials, wishes, result)
    except IncomparableError as error:
        result.is_verified = False
        result.remarks.append(f"Nothing can be verified: {one_line(str(error), 400)}.")
    except OutOfRunsError:
        result.remarks.append(f"It stopped at {plural(trials.count, 'run')}. Raise --max-runs.")
    except (KeyboardInterrupt, SystemExit) as error:
        result.status = getattr(error, "code", 128 + signal.SIGINT)
        result.remarks.append("It was interrupted. This is the best result so far.")
    return fix_of(plain, result, trials)


def _torch_root(catalogue: Catalogue) -> Path:
    assert catalogue.linked.scan.root
    return catalogue.linked.scan.root


def _require_usable(plain: Trial, limits: Limits) -> None:
    if plain.ending.timed_out:
        raise RegtoolError(
            f"The command did not end in {limits.timeout:g} s. Lower --steps, or raise --timeout."
        )
    if gap := plain.report.unwatched:
        raise RegtoolError(gap)
    if not plain.report.saw_compile:
        cause = why_silent(plain.report, is_run=True)
        if status := plain.ending.status:
            cause = f"The command failed ({status}): {one_line(plain.ending.last_error_line)}"
        raise RegtoolError(" ".join([cause, *plain.obstacles]))


def _reference(plain: Trial, trials: Trials) -> TrialReference:
    def run(words: str, **orders: Any) -> Trial:
        trials.announce(words)
        return trials.run(Plan(), warm_from=plain, **orders)

    again = partial(run, "the same again, to see whether it repeats itself", is_second=True)
    in_eager = partial(run, "the program in eager", in_eager=True)
    if plain.died_compiling:
        return TrialReference(in_eager(), partial(again, in_eager=True))
    return TrialReference(plain, again, in_eager)


def _search(plain: Trial, trials: Trials, wishes: Wishes, result: Result) -> None:
    reference, release = _reference(plain, trials), version_of(trials.catalogue.evidence.release)
    config = ConfigModules(_torch_root(trials.catalogue))

    def propose(best: Trial) -> Iterator[Remedy | Declined]:
        situation = Situation(
            best, reference.first, config, release, trials.originals, trials.scripts
        )
        return proposals(situation, unsafe=wishes.unsafe, writes=wishes.writes)

    examiner = Examiner(trials, plain, reference.first)
    search = Search(reference, trials, examiner, propose, wishes.unsafe, [plain])
    try:
        search.run()
        if search.was_cut_short and not search.kept[1:]:
            raise OutOfRunsError
        if plain.breaks and trials.count == 1:
            reference.require_repeatable()
    except (KeyboardInterrupt, SystemExit):
        # What only tells the compiler something needs no drill to be safe.
        result.best = next(x for x in reversed(search.kept) if not x.plan.has_rewrite)
        result.is_verified = bool(result.best.plan.remedies)
        raise
    finally:
        result.declined = list(search.rejected.values())
    best, examined = search.kept[-1], search.examined or Examined()
    seen = reference.differences(best) if best.plan.remedies else []
    result.best, result.is_verified, result.examined = best, True, examined
    result.differences = [x.words for x in seen] + [x.words for x in examined.objections]
    result.operands = {x: [*examiner.marks.numbers(x).values()] for x in best.plan.remedies}
    unrun = {x.remedy.key: x for x in propose(best) if isinstance(x, Declined)}
    in_use = {each.key for each in best.plan.remedies}
    result.declined = [x for key, x in (unrun | search.rejected).items() if key not in in_use]
    if search.was_cut_short:
        raise OutOfRunsError
