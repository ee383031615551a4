"""Rules that ask whether a call site is right to blame the user, or not to."""

import ast
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from registry_tools.callsites.expressions import last_name
from registry_tools.callsites.written import HINTS_MODULE, WrittenCall
from registry_tools.lint.findings import Violation, mends_at
from registry_tools.lint.mending.edits import TextEdit
from registry_tools.lint.mending.splices import (
    append,
    code_of,
    hints_to_extend,
    import_hints,
    replace,
)
from registry_tools.lint.rule import call_sites, in_registry, rule
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.models import USER_ERROR, classify_hints
from registry_tools.support.files import short_path
from registry_tools.support.located import Location, Severity
from registry_tools.support.terminal import one_line

if TYPE_CHECKING:
    from registry_tools.verify.corpus_run import CorpusRun

# It has a condition, so that it is true beside USER_ERROR whoever is at fault.
FOR_VALID_CODE = (
    "If your code does run in eager, Dynamo could not trace it: try moving this part out of the "
    "compiled function."
)
_NOT_ORDINARY = "But no ordinary program does that."

_Classes = set[str | None]
"""The classes of some hints. None stands for a hint of the call site's own."""


class _Witness(NamedTuple):
    """A reproducer or a sample that reaches a call site."""

    description: str
    in_eager: Literal["runs", "fails", "unknown"]
    shown: _Classes
    is_contrived: bool = False
    script: Location | None = None


def _written(linked: LinkedRegistry, gb_id: str, *, always: bool = False) -> _Classes:
    hints = (hint for site in linked.live.get(gb_id, ()) for hint in site.hints)
    texts = [hint.text for hint in hints if not (always and hint.conditional)]
    return {hint.hint_class for hint in classify_hints(texts, linked.scan.hint_classes)}


def _scripts(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[tuple[str, _Witness]]:
    for result in run.results:
        if not ((gb_id := result.case.gb_id) and result.reproduced and result.sighting):
            continue
        script, hints = result.case.script, result.sighting.message.hints
        # The source may be ahead of the torch that ran.
        shown = _written(linked, gb_id, always=True)
        shown |= {hint.hint_class for hint in classify_hints(hints, run.hint_classes)}
        at = Location(short_path(script.path), 1, "reproducer")
        found = _Witness(script.name, "unknown", shown, script.declared.contrived, at)
        if result.is_valid_code:
            found = found._replace(in_eager="runs")
        elif result.is_users_error and result.eager and result.eager.error:
            description = f"{script.name} ({one_line(result.eager.error.summary)})"
            found = found._replace(in_eager="fails", description=description)
        yield gb_id, found


def _samples(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[tuple[str, _Witness]]:
    """Yield the sweep's samples. They ran earlier, so their hints are read from the source."""
    reaching = [each for each in run.samples if each.ids and each.outcome != "lost"]
    valid = {(x.function, gb_id) for x in reaching if not x.fails_in_eager for gb_id in x.ids}
    unseen = {case.gb_id for case in run.left_out}
    readable = {k for k, sites in linked.live.items() if all(x.hints_complete for x in sites)}
    shown = {gb_id: _written(linked, gb_id) for gb_id in readable - unseen}
    for each in reaching:
        description = f"{each.function}, as recorded by `regtool corpus sweep {each.name}`"
        in_eager: Literal["runs", "fails"] = "fails" if each.fails_in_eager else "runs"
        for gb_id in each.ids[:1] if each.fails_in_eager else each.ids:
            # A break that valid calls of the function give too has nothing to do with the mistake.
            if gb_id in shown and not (each.fails_in_eager and (each.function, gb_id) in valid):
                yield gb_id, _Witness(description, in_eager, shown[gb_id])


def _witnesses(linked: LinkedRegistry, run: "CorpusRun") -> dict[str, list[_Witness]]:
    """Return the witnesses of each id, with the contrived ones last."""
    found: dict[str, list[_Witness]] = {}
    pairs = [*_scripts(linked, run), *_samples(linked, run)]
    for gb_id, witness in sorted(pairs, key=lambda pair: pair[1].is_contrived):
        found.setdefault(gb_id, []).append(witness)
    return found


def _behind(witnesses: Sequence[_Witness]) -> list[_Witness]:
    """Return the first script and the first sample, of those that run and of those that fail."""
    firsts: dict[tuple[str, bool], _Witness] = {}
    for each in witnesses:
        if each.in_eager != "unknown":
            firsts.setdefault((each.in_eager, each.script is None), each)
    return sorted(firsts.values(), key=lambda each: each.in_eager == "fails")


def _about(
    linked: LinkedRegistry,
    gb_id: str,
    text: str,
    witnesses: Sequence[_Witness],
    doubt: str | None,
    *for_mend: object,
) -> Violation:
    shown = _behind(witnesses)
    lines = (f"{each.in_eager + ' in eager:':15} {each.description}" for each in shown)
    message = "\n".join([f"{text} {doubt or ''}".strip(), *lines])
    related = [each.script for each in shown if each.script]
    if entry := linked.registry.entries.get(gb_id):
        related[:0] = [*call_sites(linked, gb_id), in_registry(linked.registry, entry)]
    mends = [] if doubt else mends_at(linked.live.get(gb_id, ()), *for_mend)
    severity: Severity | None = "note" if doubt else None
    at, *others = related
    return Violation(gb_id, message, at, tuple(others), severity=severity, mends=mends)


@rule("warning", "entries", "torch")
def false_user_error(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[Violation]:
    """The USER_ERROR hint is the only advice for code that runs in eager.

    A reproducer, or a sample of the sweep, is sent looking for a mistake that is not there. The
    hint must stay, since other code may reach the same call by a mistake. It is only a note where
    all such scripts are `contrived`.

    Fix: add advice for valid code beside the hint. `--unsafe-fixes` adds a general sentence.
    """
    for gb_id, witnesses in _witnesses(linked, run).items():
        if misled := [x for x in witnesses if x.in_eager == "runs" and x.shown == {USER_ERROR}]:
            text = "Code that runs in eager is shown the USER_ERROR hint, and no other."
            doubt = _NOT_ORDINARY if all(each.is_contrived for each in misled) else None
            mistaken = [each for each in witnesses if each.in_eager == "fails"]
            yield _about(linked, gb_id, text, misled + mistaken, doubt)


@false_user_error.mended_by(is_unsafe=True, changes_meaning=True)
def _advise_valid_code(call: WrittenCall) -> Iterator[TextEdit]:
    has_it = any(hint.text == FOR_VALID_CODE for site in call.sites for hint in site.hints)
    if not has_it and (hints := hints_to_extend(call)):
        yield append(call, hints, FOR_VALID_CODE, is_text=True)


def _doubt(
    linked: LinkedRegistry, gb_id: str, witnesses: Sequence[_Witness], shown: _Classes
) -> str | None:
    """Return why the code that fails in eager does not speak for the whole call site."""
    if any(each.in_eager == "runs" for each in witnesses):
        return "The call site is mixed, so no hint is right for all that reaches it."
    if any(each.in_eager == "unknown" for each in witnesses):
        return "Of another of its scripts, it is not known whose fault it is."
    if any(site.catches_all for site in linked.live.get(gb_id, ())):
        return "But it is raised by a blanket `except`, for errors of any kind."
    if not (ordinary := [each for each in witnesses if not each.is_contrived]):
        return _NOT_ORDINARY
    if not any(each.script for each in ordinary):
        return "But only samples show that, and their mistake need not be what breaks."
    if "DYNAMO_BUG" in shown:
        return "But only one program shows that." if len(ordinary) == 1 else None
    return "But it has a hint of its own." if None in shown else None


@rule("warning", "entries", "torch")
def missing_user_error(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[Violation]:
    """All code that was seen to reach a call site fails in eager too, and gets no USER_ERROR hint.

    The user is led to blame Dynamo for a mistake of their own. Reproducers and the sweep's samples
    both count. It is only a note where valid code gets there too, no script but a `contrived` one
    does, the break comes from a blanket `except`, the call site has a hint of its own, or a single
    script stands against its DYNAMO_BUG.

    Fix: add `*graph_break_hints.USER_ERROR`, in place of any DYNAMO_BUG, and import that module.
    `--unsafe-fixes` does that, with advice for valid code where the hint would stand alone. For a
    note, nothing; or tell the two cases apart at the call site.
    """
    found = _witnesses(linked, run)
    classes = {gb_id: {name for x in own for name in x.shown} for gb_id, own in found.items()}
    for gb_id in sorted(found, key=lambda gb_id: "DYNAMO_BUG" not in classes[gb_id]):
        witnesses, shown = found[gb_id], classes[gb_id]
        if USER_ERROR in shown or not any(each.in_eager == "fails" for each in witnesses):
            continue
        if is_blamed := "DYNAMO_BUG" in shown:
            text = "Code that fails in eager too is called a bug in Dynamo."
        else:
            text = "Code that fails in eager too is shown no USER_ERROR hint."
        doubt = _doubt(linked, gb_id, witnesses, shown)
        yield _about(linked, gb_id, text, witnesses, doubt, is_blamed, shown <= {"DYNAMO_BUG"})


@missing_user_error.mended_by(is_unsafe=True, changes_meaning=True)
def _add_user_error(call: WrittenCall, is_blamed: bool, stands_alone: bool) -> Iterator[TextEdit]:
    if not (hints := hints_to_extend(call)):
        return
    starred = (x for items in call.lists for x in items.elts if isinstance(x, ast.Starred))
    shared = f"*{HINTS_MODULE}.{USER_ERROR}"
    if is_blamed and (
        bug := next((x for x in starred if last_name(x.value) == "DYNAMO_BUG"), None)
    ):
        yield replace(call, bug, code_of(call, bug).removesuffix("DYNAMO_BUG") + USER_ERROR)
    elif not is_blamed and shared not in code_of(call, hints):
        yield append(call, hints, shared)
    elif stands_alone:  # no run proves that valid code never gets here
        yield from _advise_valid_code(call)
    yield from import_hints(call)
