"""Rules that ask whether a hint is true."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from registry_tools.callsites.hint_names import ConfigModules
from registry_tools.lint.findings import Violation
from registry_tools.lint.rule import about_case, call_sites, in_registry, rule, with_call_site
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.models import USER_ERROR, classify_hints
from registry_tools.terminal import one_line

if TYPE_CHECKING:
    from registry_tools.torch_settings import Setting
    from registry_tools.verify.cases import CaseResult
    from registry_tools.verify.corpus_run import CorpusRun
    from registry_tools.verify.hints import HintTrial, UnknownNames
    from registry_tools.verify.runs import Sighting


def _hint_classes(run: "CorpusRun", *sightings: "Sighting") -> set[str | None]:
    texts = (hint for sighting in sightings for hint in sighting.message.hints)
    return {hint.hint_class for hint in classify_hints(texts, run.hint_classes)}


def _about_blame(linked: LinkedRegistry, result: "CaseResult", text: str) -> Violation:
    found = with_call_site(linked, about_case(result, text))
    return found._replace(severity="note") if result.case.script.declared.contrived else found


@rule("warning", "entries", "torch")
def false_user_error(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[Violation]:
    """The USER_ERROR hint is shown for code that runs in eager.

    The hint sends the user looking for a mistake that is not there. It says "may", so one call site
    can be right for some programs; this is a program for which it is wrong. Where the script
    declares itself `contrived`, the finding is a note.

    Fix: use SUPPORTABLE or FUNDAMENTAL at the call site, or tell the two cases apart there.
    """
    for result in sorted(run.results, key=lambda each: each.case.script.declared.contrived):
        seen = result.sighting if result.reproduced and result.is_valid_code else None
        if seen and USER_ERROR in _hint_classes(run, seen):
            text = "It is shown the USER_ERROR hint, but runs to its end in eager."
            yield _about_blame(linked, result, text)


@rule("warning", "entries", "torch")
def missing_user_error(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[Violation]:
    """Code that fails in eager too is shown no USER_ERROR hint.

    The user is led to blame Dynamo for a mistake of their own. Mistakes that are even called a bug
    in Dynamo come first. Where the script declares itself `contrived`, the finding is a note.

    Fix: add `*graph_break_hints.USER_ERROR` at the call site, or raise the error that eager raises.
    """
    found = []
    for result in run.results:
        if not (result.reproduced and result.is_users_error):
            continue
        assert result.compiled and result.eager and result.eager.error
        classes = _hint_classes(run, *result.compiled.sightings)
        if USER_ERROR not in classes:
            blames_dynamo = "DYNAMO_BUG" in classes
            told = "is called a bug in Dynamo" if blames_dynamo else "is shown no USER_ERROR hint"
            error = one_line(result.eager.error.summary)
            text = f"It {told}, but fails in eager too.\neager: {error}"
            rank = result.case.script.declared.contrived, not blames_dynamo
            found.append((rank, _about_blame(linked, result, text)))
    yield from (violation for _, violation in sorted(found, key=lambda each: each[0]))


@rule("warning", "entries", "source")
def unknown_api(linked: LinkedRegistry, unknown_names: "UnknownNames") -> Iterator[Violation]:
    """A hint names a `torch.*` attribute that does not exist.

    Calling it fails, and assigning to it silently does nothing. ConfigModules are looked up in the
    source's `config.py` files, under `--static` too. Other names need a torch that runs.

    Fix: correct the hint at the call site, and run `regtool lint --static --fix`.
    """
    assert linked.scan.root
    settings = ConfigModules(linked.scan.root)
    for gb_id, sites in linked.live.items():
        unknown = settings.unknown_in(hint.text for site in sites for hint in site.hints)
        unknown |= unknown_names.get(gb_id, {})
        for name, real in unknown.items():
            message = f"{name} does not exist." + (f" The nearest is {real}." if real else "")
            at = in_registry(linked.registry, linked.registry.entries[gb_id], "Hints")
            yield Violation(gb_id, message, at, call_sites(linked, gb_id), subject=name)


@rule("warning", "entries", "source", "torch")
def ineffective_hint(linked: LinkedRegistry, trials: "list[HintTrial]") -> Iterator[Violation]:
    """A hint's setting, applied as printed, leaves the break in place.

    Each reproducer is run again with each assignment or `TORCH*` variable that its hints give. A
    setting is reported where it helps none of them; one that only turns on logging is not tried.

    Fix: correct or drop the hint at the call site, and run `regtool lint --static --fix`.
    """
    groups: dict[tuple[str | None, Setting], list[HintTrial]] = {}
    for trial in trials:
        key = (trial.result.case.gb_id, trial.instead_of or trial.setting)
        groups.setdefault(key, []).append(trial)
    for (_, setting), group in groups.items():
        printed = [trial for trial in group if trial.instead_of is None]
        if all(trial.effect == "no-effect" for trial in printed):
            text = f"With `{setting}` it {one_line(printed[0].run.describe())}."
            if better := next((each for each in group if each.effect != "no-effect"), None):
                text += f"\n`{better.setting}` does remove the break."
            yield with_call_site(linked, about_case(printed[0].result, text, str(setting)))
