"""Rules that set the registry beside torch's source."""

import json
from collections.abc import Iterator

from registry_tools.callsites.model import Flaw, SourceScan
from registry_tools.lint.findings import Mend, Violation
from registry_tools.lint.rule import about_type, in_registry, in_source, quoted, rule
from registry_tools.registry.comparison import Comparison, normal, stored_form
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Entry


def _about_field(
    linked: LinkedRegistry, entry: Entry, found: Comparison, field: str, text: str
) -> Violation:
    """It is a new finding once the field is edited, in the registry or in the call."""
    place, site = ["Gb_type", "Context", "Explanation", "Hints"].index(field), found.site
    subject = json.dumps([field, entry.current[place], [site.gb_type, *site.written][place]])
    at, related = in_registry(linked.registry, entry, field), (in_source(linked.scan, site),)
    return Violation(entry.gb_id, text, at, related, subject, site.is_inferred, repair=field)


def _sides(stored: list[str], written: list[str]) -> str:
    lines = [f"registry: {quoted(text)}" for text in stored]
    return "\n".join(lines + [f"source:   {quoted(text)}" for text in written])


def _comparisons(linked: LinkedRegistry) -> Iterator[tuple[Entry, Comparison]]:
    """What a malformed call says is not known, so its entry is not judged."""
    for entry, found in linked.comparisons:
        if not any(site.malformed for site in linked.live[entry.gb_id]):
            yield entry, found


@rule("error", "source")
def malformed_call(linked: LinkedRegistry) -> Iterator[Violation]:
    """A call would crash torch, or garble its message.

    The arguments are checked against the function's signature in the source that is being linted,
    and each must be of the right kind. This list lacks a `*`:

        hints=[graph_break_hints.SUPPORTABLE]

    Until the call is right, its entry is not judged.

    Fix: correct the call. `--fix` adds a lost `*`, and a lost import of `graph_break_hints`.
    """
    faults: dict[tuple[str | None, str, int], list[Flaw]] = {}
    for flaw in (each for file in linked.scan.files for each in file.flaws):
        if flaw.rule == "malformed-call":
            faults.setdefault((flaw.gb_type, *flaw.at[:2]), []).append(flaw)
    for (gb_type, path, line), flaws in faults.items():
        mends = [Mend("malformed-call", path, line)] * flaws[0].can_mend
        text = "\n".join(each.at.detail for each in flaws)
        yield about_type(linked, gb_type, text, flaws[0].at, *mends)


@rule("error", "entries", "source")
def unregistered_type(linked: LinkedRegistry) -> Iterator[Violation]:
    """A call site's type has no entry.

    Users who hit this break get no link. All of `torch/` is read, and every form of the call:

        exc.unimplemented(gb_type="Unhashable key", context="", explanation="...", hints=[])

    Fix: run `regtool lint --static --fix`, which registers the type, or follows a rename.
    """
    registry = linked.registry
    for name, sites in linked.scan.sites_by_type.items():
        if any(site.malformed for site in sites):
            continue
        if name not in registry.id_of_type and name not in registry.faulty_types:
            first, *others = (in_source(linked.scan, site) for site in sites)
            yield Violation(
                None, f"{quoted(name)} has no entry.", first, tuple(others), name, repair=name
            )


@rule("error", "entries", "source")
def text_drift(linked: LinkedRegistry) -> Iterator[Violation]:
    """An entry's context, explanation or hints differ from its call site's.

    The page then says something else than the error message. Spacing and the order of hints do
    not count. Where the text depends on a branch, the entry may hold one wording or all of them.

    Fix: run `regtool lint --static --fix`.
    """
    for entry, found in _comparisons(linked):
        stored, site = entry.current, found.site
        sides = {
            "Gb_type": ([stored.gb_type], [site.gb_type]),
            "Context": ([stored.context], site.contexts),
            "Explanation": ([stored.explanation], site.explanations),
            "Hints": (found.extra, found.missing),
        }
        for field in ["Gb_type"] * (stored.gb_type != site.gb_type) + found.drifted:
            headline = f"{field} differs from the call site's."
            if field == "Hints":
                headline = "Hints differ from" if found.extra else "Hints lack some of"
                headline += " the call site's."
            yield _about_field(linked, entry, found, field, f"{headline}\n{_sides(*sides[field])}")


@rule("warning", "entries", "source")
def split_hint(linked: LinkedRegistry) -> Iterator[Violation]:
    """One hint is stored as several fragments.

    A hint that is wrapped over two source lines was cut at the line's end, so the page shows half
    sentences as separate advice:

        "Hints": ["Move the call out of ", "the compiled function."]

    Fix: run `regtool lint --static --fix`, which joins them in place.
    """
    for entry, found in _comparisons(linked):
        if found.split:
            cuts = "\n".join(" + ".join(map(quoted, fragments)) for fragments in found.split)
            yield _about_field(linked, entry, found, "Hints", f"Stored in fragments:\n{cuts}")


@rule("warning", "entries", "source")
def code_as_text(linked: LinkedRegistry) -> Iterator[Violation]:
    """Python source, or a variable's name, is stored as the explanation.

    The call site builds its text in a variable, and the page shows the code in place of the text:

        "Explanation": "msg"

    A context such as `str(value)` is not reported, since it is meant for developers.

    Fix: run `regtool lint --static --fix`, which stores the text that the code gives.
    """
    for entry, found in _comparisons(linked):
        if found.explanation == "code":
            sides = _sides([entry.current.explanation], found.site.explanations)
            yield _about_field(
                linked, entry, found, "Explanation", f"Explanation is code.\n{sides}"
            )


@rule("error", "source")
def duplicate_type(linked: LinkedRegistry) -> Iterator[Violation]:
    """Two call sites have one type, and different text.

    They share an id, and the page can describe only one of them.

    Fix: give one of them a type of its own, or let both call one helper.
    """
    for name, (first, *others) in linked.scan.sites_by_type.items():
        for other in others:
            if first.malformed or other.malformed:
                continue
            fields = {
                "context": [stored_form(site.contexts) for site in (first, other)],
                "explanation": [stored_form(site.explanations) for site in (first, other)],
                "hints": [
                    " | ".join(sorted(h.text for h in site.hints)) for site in (first, other)
                ],
            }
            differences = [
                f"{field} here:  {quoted(here)}\n{field} there: {quoted(there)}"
                for field, (there, here) in fields.items()
                if normal(here) != normal(there)
            ]
            if differences:
                yield Violation(
                    linked.registry.id_of_type.get(name),
                    "\n".join(
                        [f"{quoted(name)} is raised elsewhere with other text.", *differences]
                    ),
                    in_source(linked.scan, other),
                    (in_source(linked.scan, first)._replace(label="other call site"),),
                    f"{other.path} {other.function}",
                    first.is_inferred or other.is_inferred,
                )


@rule("error", "source")
def dynamic_type(scan: SourceScan) -> Iterator[Violation]:
    """A `gb_type` cannot be resolved to constants.

    torch finds the id by the exact type, so one that is built at run time never has a link:

        unimplemented(gb_type=f"Unsupported call of {name}", ...)

    A helper is fine where every caller in its file passes a constant.

    Fix: make the type a literal, and put what varies into `context`.
    """
    for file in scan.files:
        for flagged in file.dynamic_types:
            message = f"The type is not a constant: {flagged.detail}"
            yield Violation(
                None, message, in_source(scan, flagged), subject=flagged.path + flagged.detail
            )


@rule("error", "source")
def raw_unsupported(scan: SourceScan) -> Iterator[Violation]:
    """Dynamo raises `Unsupported` directly.

    Such a break has no type, so no id, no page and no hints.

    Fix: call `unimplemented(...)`, or put `# noqa: GB_REGISTRY` on the statement or above it.
    """
    for file in scan.files:
        for flagged in file.raw_raises:
            yield Violation(
                None,
                flagged.detail,
                in_source(scan, flagged),
                subject=flagged.path + flagged.detail,
            )


@rule("note", "source")
def unchained_exception(linked: LinkedRegistry) -> Iterator[Violation]:
    """A break is raised inside `except` with no `from_exc`.

    The break does not take over the caught exception's user stack, nor name it as its cause.

    Fix: pass `from_exc=error`, or `from_exc=None` where the caught exception says nothing.
    `--unsafe-fixes` does the first, but only where the `try` does nothing but run the user's import
    or call an operator. An error of Dynamo's own would be noise at the top of the traceback.
    """
    for file in linked.scan.files:
        for flagged in file.unchained:
            message = f"{quoted(flagged.detail)} has no from_exc."
            mend = Mend("unchained-exception", *flagged[:2], is_unsafe=True)
            mends = [mend] if flagged.can_mend else []
            yield about_type(linked, flagged.detail, message, flagged, *mends)


@rule("error", "source")
def unparsable_source(scan: SourceScan) -> Iterator[Violation]:
    """A file that could hold call sites does not parse, or a file or folder cannot be read.

    Its call sites are unknown, so `retired-entry` is skipped and `--fix` changes nothing.

    Fix: mend the syntax or the permissions, or run regtool with a Python that is new enough for it.
    """
    for flagged in scan.unparsable:
        message = f"Cannot be read: {flagged.detail}"
        yield Violation(None, message, in_source(scan, flagged), subject=flagged.path)


@rule("note", "entries", "source", "all-source")
def retired_entry(linked: LinkedRegistry) -> Iterator[Violation]:
    """An entry has no call site left.

    That is how a break ends when Dynamo learns to trace the code. Older releases still link to it.

    Fix: nothing; keep the entry, so that its page stays.
    """
    for gb_id, entry in linked.registry.entries.items():
        if gb_id not in linked.live:
            message = f"{quoted(entry.current.gb_type)} has no call site."
            yield Violation(gb_id, message, in_registry(linked.registry, entry))
