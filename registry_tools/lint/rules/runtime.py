"""Rules that judge what the reproducers did under real torch.compile."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from registry_tools.callsites.placeholders import ALTERNATIVE, fits
from registry_tools.lint.findings import Violation
from registry_tools.lint.rule import about_case, about_entry, quoted, rule, with_call_site
from registry_tools.lint.rules.source.entries import text_drift
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Registry
from registry_tools.support.files import short_path
from registry_tools.support.located import Location
from registry_tools.support.terminal import one_line

if TYPE_CHECKING:
    from registry_tools.lint.observed import ObservedMessage, ObservedRun
    from registry_tools.messages.model import Message
    from registry_tools.registry.comparison import Comparison
    from registry_tools.registry.models import Revision
    from registry_tools.verify.corpus_run import CorpusRun

_MAX_FRAGMENTS = 12
_NEVER_EXPECTED = ("crash", "timeout", "internal-error")


def _shortfalls(linked: LinkedRegistry, run: "CorpusRun", name: str) -> Iterator[Violation]:
    is_source_known = linked.scan.root and not linked.scan.unparsable
    retired = linked.registry.entries.keys() - linked.live.keys() if is_source_known else set()
    for result in run.results:
        if result.shortfall and result.shortfall.rule == name:
            text = one_line(result.shortfall.why, 600)
            # An error of its own is what such a script gives once Dynamo no longer stands in.
            ending = result.compiled.outcome if result.compiled else "crash"
            if result.case.gb_id in retired and ending not in _NEVER_EXPECTED:
                text += f" {result.case.gb_id} has no call site left, so that is to be expected."
                yield about_case(result, text)._replace(severity="note")
            else:
                yield about_case(result, text)


@rule("error", "entries", "torch")
def no_break(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[Violation]:
    """A reproducer gives no graph break.

    Dynamo may have learnt to trace it. A break that Dynamo raises and swallows does not count,
    since no user sees it. Where the id has no call site left, this is good news, and a note.

    Fix: see `regtool corpus run ID`. If this torch traces it, give the script a torch range.
    """
    return _shortfalls(linked, run, "no-break")


@rule("error", "entries", "torch")
def wrong_break(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[Violation]:
    """A reproducer breaks, but only with other ids than that of its folder.

    Its page would show an example of some other break.

    Fix: see `regtool corpus run ID`. Move the script, or give it a torch range.
    """
    return _shortfalls(linked, run, "wrong-break")


@rule("error", "entries", "torch")
def case_error(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[Violation]:
    """A script crashes, hangs, fails for a reason of its own, or ends otherwise than it declares.

    A reproducer may end in the error that causes its break, but in no other. Scripts that Python
    cannot read, that imitate a break, or that are filed where they never run are reported too.

    Fix: see `regtool corpus run ID`, and mend the script. Raise `--timeout` for a slow machine.
    """
    yield from _shortfalls(linked, run, "case-error")
    for gb_id, path, why in run.corpus.strays:
        yield Violation(gb_id, why, Location(short_path(path), 1), subject=path.name)


def _about_seen(seen: "ObservedMessage", text: str) -> Violation:
    """Return a violation that is known by its type: another test may show it first next time."""
    return Violation(seen.gb_id, f"{seen.where}: {text}", seen.at, subject=seen.gb_type)


@rule("error", "entries", "messages")
def unregistered_break(
    registry: Registry, run: "CorpusRun | None", trace: "ObservedRun | None"
) -> Iterator[Violation]:
    """A break that was seen at run time has no entry.

    This also catches the call sites that reading the source cannot find. With `--observed` it
    judges that run's breaks too, but for those that a test makes up in its own file.

    Fix: register the type with `regtool lint --static --fix`, or by hand if that finds no call.
    """
    for result in run.results if run else ():
        sightings = result.compiled.sightings if result.compiled else []
        for name in dict.fromkeys(each.gb_type for each in sightings if each.gb_id is None):
            if name not in registry.faulty_types:
                yield about_case(result, f"It shows {quoted(name)}, which has no entry.", name)
    reported = set(registry.faulty_types)
    for seen in trace.messages if trace else ():
        if seen.gb_id is None and seen.gb_type not in reported:
            reported.add(seen.gb_type)
            yield _about_seen(seen, f"It shows {quoted(seen.gb_type)}, which has no entry.")


def _misfits(message: "Message", stored: "Revision", found: "Comparison | None") -> Iterator[str]:
    texts = {
        "context": (message.context, stored.context, found and found.context),
        "explanation": (message.explanation, stored.explanation, found and found.explanation),
    }
    for field, (seen, template, state) in texts.items():
        templates = [template, *template.split(ALTERNATIVE)]
        if found and state == "same":  # the entry may hold one wording of several
            templates += found.site.contexts if field == "context" else found.site.explanations
        if state != "code" and not any(fits(seen or "", each) for each in templates):
            yield f"{field} seen:   {quoted(one_line(seen or ''))}"
            yield f"{field} stored: {quoted(one_line(template))}"
    wholes = [
        "".join(stored.hints[start:end])
        for start in range(len(stored.hints))
        for end in range(start + 1, min(start + _MAX_FRAGMENTS, len(stored.hints)) + 1)
    ]
    for hint in message.hints:
        if not any(fits(hint, whole) for whole in wholes):
            yield f"hint not stored: {quoted(one_line(hint))}"


@rule("warning", "entries", "source", "messages", repeats=text_drift)
def runtime_drift(
    linked: LinkedRegistry, run: "CorpusRun | None", trace: "ObservedRun | None"
) -> Iterator[Violation]:
    """The real message does not fit its entry, or has hints that the entry lacks.

    Placeholders match anything. What `text-drift`, `split-hint` or `code-as-text` reports is not
    reported again here. With `--observed` it judges that run's messages too.

    Fix: run `regtool lint --static --fix`. If that changes nothing, edit the entry by hand.
    """
    comparisons = {entry.gb_id: found for entry, found in linked.comparisons}
    reported = set()

    def first_misfit(gb_id: str | None, message: "Message") -> str | None:
        if gb_id and gb_id not in reported and message.context is not None:
            stored = linked.registry.entries[gb_id].current
            if lines := list(_misfits(message, stored, comparisons.get(gb_id))):
                reported.add(gb_id)
                return "\n".join(["The message that it gives does not fit the entry.", *lines])
        return None

    for result in run.results if run else ():
        if (shown := result.sighting) and (text := first_misfit(shown.gb_id, shown.message)):
            yield with_call_site(linked, about_case(result, text))
    for seen in trace.messages if trace else ():
        if text := first_misfit(seen.gb_id, seen.message):
            yield with_call_site(linked, _about_seen(seen, text))


@rule("note", "entries", "source", "trace")
def unreached_entry(linked: LinkedRegistry, trace: "ObservedRun") -> Iterator[Violation]:
    """The run that `--observed` names never showed this live entry.

    So that run checks nothing of its message. A break that Dynamo raises and swallows is in no
    trace, and nor is one that a test provokes without compiling.

    Fix: add a test that causes the break. `regtool explain ID` may have an example.
    """
    for gb_id in linked.live:
        if gb_id not in trace.reached:
            yield about_entry(linked, gb_id, "was never reached.")


@rule("error", "entries", "torch")
def broken_fix(run: "CorpusRun") -> Iterator[Violation]:
    """A fix breaks, raises, compiles nothing, or changes the result or the output.

    A fix runs with any `fullgraph=True` taken off, because that option turns on capture flags which
    hide breaks. Its `result` must equal the reproducer's in eager, or its own where that fails.

    It must also print, log and raise the same, unless it declares `changes`. A fix that has to do
    with messages or errors is therefore run inlined too, and on data that takes the other branch.

    Fix: see `regtool corpus run ID`, and mend the `_fixed.py` script or declare what it changes.
    """
    for result in run.results:
        if result.case.fix and result.fix_fault:
            at = Location(short_path(result.case.fix.path), 1)
            message = one_line(result.fix_fault, 600)
            yield Violation(result.case.gb_id, message, at, subject=result.case.fix.name)


@rule("note", "entries", "source", "torch")
def uncovered_entry(linked: LinkedRegistry, run: "CorpusRun") -> Iterator[Violation]:
    """A live entry has neither a reproducer nor an exemption.

    Its page has no example, and nothing checks its hints. A script that needs another Python or
    device counts only where recorded results show that it gave the break on this release.

    Fix: run `regtool corpus new ID`, or say in `exemptions.toml` why no script can reach it.
    """
    covered = {result.case.gb_id for result in run.results if not result.skipped}
    covered |= {case.gb_id for case in run.left_out}
    covered |= run.corpus.exemptions_for(run.torch.version).keys() | run.elsewhere.keys()
    for gb_id in linked.live:
        if gb_id not in covered:
            yield about_entry(linked, gb_id, "has no reproducer.")


@rule("warning", "entries", "torch")
def stale_exemption(run: "CorpusRun") -> Iterator[Violation]:
    """An entry that is exempt has been reproduced.

    The exemption's reason is then untrue, unless it is `needs-device` and the script used one.

    Fix: delete it from `exemptions.toml`, or limit it to the releases where it holds with `torch`.
    """
    exempt = run.corpus.exemptions_for(run.torch.version)
    reproduced = {each.case.gb_id: each.case.script for each in run.results if each.reproduced}
    for gb_id, exemption in exempt.items():
        script = reproduced.get(gb_id)
        if not exemption.must_hold_on(run.torch.version):
            continue
        if script and not (script.declared.device and exemption.kind == "needs-device"):
            path, line = run.corpus.exemption_place(gb_id)
            at = Location(short_path(path), line)
            related = (Location(short_path(script.path), 1, "reproducer"),)
            yield Violation(
                gb_id, f"It is exempt, but {script.name} reproduces it.", at, related, gb_id
            )
