"""Rules that set each entry beside its call sites."""

import json
from collections.abc import Iterator

from registry_tools.lint.findings import Violation
from registry_tools.lint.rule import in_registry, in_source, quoted, rule
from registry_tools.registry.comparison import Comparison, normal, stored_form
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Entry


def _about_field(
    linked: LinkedRegistry, entry: Entry, found: Comparison, field: str, text: str
) -> Violation:
    """Return a violation that is a new one once the field is edited, in the entry or the call."""
    place, site = ["Gb_type", "Context", "Explanation", "Hints"].index(field), found.site
    subject = json.dumps([field, entry.current[place], [site.gb_type, *site.written][place]])
    at, related = in_registry(linked.registry, entry, field), (in_source(linked.scan, site),)
    return Violation(
        entry.gb_id, text, at, related, subject, site.is_inferred, repair="rewrite", field=field
    )


def _sides(stored: list[str], written: list[str]) -> str:
    lines = [f"registry: {quoted(text)}" for text in stored]
    return "\n".join(lines + [f"source:   {quoted(text)}" for text in written])


def _comparisons(linked: LinkedRegistry) -> Iterator[tuple[Entry, Comparison]]:
    """Yield those of the entries that can be judged: what a malformed call says is not known."""
    for entry, found in linked.comparisons:
        if not any(site.malformed for site in linked.live[entry.gb_id]):
            yield entry, found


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
            message = f"{quoted(name)} has no entry."
            yield Violation(None, message, first, tuple(others), name, repair="register")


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
        renamed = ["Gb_type"] if stored.gb_type != site.gb_type else []
        for field in renamed + found.drifted:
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
            split = _about_field(linked, entry, found, "Hints", f"Stored in fragments:\n{cuts}")
            yield split._replace(repair="join-fragments")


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
