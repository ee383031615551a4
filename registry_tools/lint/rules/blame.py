"""Rules that ask whether a call site is right to blame the user, or not to."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from registry_tools.files import short_path
from registry_tools.formats.located import Location, Severity
from registry_tools.lint.findings import Mend, Violation
from registry_tools.lint.rule import call_sites, in_registry, rule
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.models import USER_ERROR, classify_hints
from registry_tools.terminal import one_line

if TYPE_CHECKING:
    from registry_tools.verify.cases import CaseResult
    from registry_tools.verify.corpus_run import CorpusRun


class _Evidence(NamedTuple):
    """All reproducers of one id, with the hints that they were shown."""

    gb_id: str
    results: list["CaseResult"]
    classes: set[str | None]
    """None stands for a hint of the call site's own."""

    @property
    def valid(self) -> list["CaseResult"]:
        return [each for each in self.results if each.is_valid_code]

    @property
    def mistaken(self) -> list["CaseResult"]:
        return [each for each in self.results if each.is_users_error]


def _evidence(run: "CorpusRun") -> list[_Evidence]:
    found: dict[str, _Evidence] = {}
    for result in sorted(run.results, key=lambda each: each.case.script.declared.contrived):
        if (gb_id := result.case.gb_id) and result.reproduced and result.sighting:
            own = found.setdefault(gb_id, _Evidence(gb_id, [], set()))
            own.results.append(result)
            hints = classify_hints(result.sighting.message.hints, run.hint_classes)
            own.classes.update(hint.hint_class for hint in hints)
    return list(found.values())


def _line(result: "CaseResult") -> str:
    name = result.case.script.name
    if result.is_valid_code or not (result.eager and result.eager.error):
        return f"runs in eager:  {name}"
    return f"fails in eager: {name} ({one_line(result.eager.error.summary)})"


def _doubt(linked: LinkedRegistry, evidence: _Evidence, agreeing: list["CaseResult"]) -> str | None:
    """Why the scripts do not speak for the whole call site."""
    if evidence.valid and evidence.mistaken:
        return "The call site is mixed, so no hint is right for all that reaches it."
    if len(agreeing) < len(evidence.results):
        return "Of another of its scripts, it is not known whose fault it is."
    if any(site.catches_all for site in linked.live.get(evidence.gb_id, ())):
        return "But it is raised by a blanket `except`, for errors of any kind."
    if all(each.case.script.declared.contrived for each in agreeing):
        return "But no ordinary program does that."
    return None


def _about(
    linked: LinkedRegistry, evidence: _Evidence, text: str, doubt: str | None, mend: Mend
) -> Violation:
    shown = [*evidence.valid[:1], *evidence.mistaken[:1]]
    message = "\n".join([f"{text} {doubt or ''}".strip(), *map(_line, shown)])
    related = [Location(short_path(each.case.script.path), 1, "reproducer") for each in shown]
    if entry := linked.registry.entries.get(evidence.gb_id):
        related[:0] = [*call_sites(linked, entry.gb_id), in_registry(linked.registry, entry)]
    sites = () if doubt else linked.live.get(evidence.gb_id, ())
    mends = [mend._replace(path=site.path, line=site.line, is_unsafe=True) for site in sites]
    severity: Severity | None = "note" if doubt else None
    at, *others = related
    return Violation(evidence.gb_id, message, at, tuple(others), severity=severity, mends=mends)


@rule("warning", "entries", "torch")
def false_user_error(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[Violation]:
    """A call site gives the USER_ERROR hint, and none of its reproducers fails in eager.

    The hint sends the user looking for a mistake that is not there. It is only a note where other
    programs may well be at fault: some reproducers do fail in eager, all are `contrived`, or the
    break comes from a blanket `except`.

    Fix: delete the hint, or use SUPPORTABLE where it is the only one. `--unsafe-fixes` does that.
    For a note, nothing; or tell the two cases apart at the call site.
    """
    for evidence in _evidence(run):
        if USER_ERROR in evidence.classes and evidence.valid:
            is_alone = evidence.classes == {USER_ERROR}
            mend = Mend("false-user-error", "", 0, USER_ERROR, "SUPPORTABLE" * is_alone)
            text = "Code that runs in eager is shown the USER_ERROR hint."
            yield _about(linked, evidence, text, _doubt(linked, evidence, evidence.valid), mend)


@rule("warning", "entries", "torch")
def missing_user_error(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[Violation]:
    """Every reproducer of a call site fails in eager too, and it gives no USER_ERROR hint.

    The user is led to blame Dynamo for a mistake of their own. It is only a note where the call
    site has a hint of its own, which says more, and in the cases that `false-user-error` lists.

    Fix: add `*graph_break_hints.USER_ERROR`, in place of any DYNAMO_BUG, and import that module.
    `--unsafe-fixes` does that. For a note, nothing; or tell the two cases apart at the call site.
    """
    for evidence in sorted(_evidence(run), key=lambda each: "DYNAMO_BUG" not in each.classes):
        if USER_ERROR not in evidence.classes and evidence.mistaken:
            blames_dynamo = "DYNAMO_BUG" in evidence.classes
            doubt = _doubt(linked, evidence, evidence.mistaken)
            if not doubt and None in evidence.classes and not blames_dynamo:
                doubt = "But it has a hint of its own."
            told = "is called a bug in Dynamo" if blames_dynamo else "is shown no USER_ERROR hint"
            mend = Mend("missing-user-error", "", 0, "DYNAMO_BUG" * blames_dynamo, USER_ERROR)
            yield _about(linked, evidence, f"Code that fails in eager too {told}.", doubt, mend)
