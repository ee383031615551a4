"""Rules for slips of the pen at a call site. Extraction finds them, so they are cached."""

from collections.abc import Iterator

from registry_tools.callsites.slips import prose, words
from registry_tools.callsites.spelling import corrections
from registry_tools.lint.findings import Mend, Violation
from registry_tools.lint.rule import about_type, in_source, rule
from registry_tools.registry.links import LinkedRegistry


def _slips(linked: LinkedRegistry, wanted: str) -> Iterator[Violation]:
    for file in linked.scan.files:
        for name, gb_type, at, can_mend in file.flaws:
            if name == wanted:
                message = at.detail.replace("\n", "\\n")
                yield about_type(linked, gb_type, message, at, *[Mend(name, *at[:2])] * can_mend)


@rule("warning", "source")
def missing_f(linked: LinkedRegistry) -> Iterator[Violation]:
    """A string has a placeholder, and no `f` before it.

    The user sees the braces in place of the value:

        explanation=f"Cannot trace {name} " "with {args}."

    Fix: put `f` before each string that has a placeholder.
    """
    return _slips(linked, "missing-f")


@rule("warning", "source")
def stray_f(linked: LinkedRegistry) -> Iterator[Violation]:
    """An `f` stands inside the string, before a placeholder.

    It is printed as if it were the value's first letter:

        explanation=f"Cannot trace f{name}."

    Fix: delete it.
    """
    return _slips(linked, "stray-f")


@rule("warning", "source")
def stray_comma(linked: LinkedRegistry) -> Iterator[Violation]:
    """A comma cuts one hint in two.

    Each half is printed as a hint of its own:

        hints=["Move the call out of ", "the compiled function."]

    Fix: delete the comma between the strings.
    """
    return _slips(linked, "stray-comma")


@rule("warning", "source")
def missing_space(linked: LinkedRegistry) -> Iterator[Violation]:
    """Two strings are joined with no space between them.

    Python joins strings that stand side by side as they are:

        explanation="Dynamo cannot trace" "this call."

    Fix: end the first string with a space or, if they are two hints, put a comma between them.
    """
    return _slips(linked, "missing-space")


@rule("warning", "source")
def open_backtick(linked: LinkedRegistry) -> Iterator[Violation]:
    """A backtick has no partner.

    The page then shows the wrong words as code:

        explanation="Dynamo cannot trace `print here."

    Fix: add or delete a backtick.
    """
    return _slips(linked, "open-backtick")


@rule("warning", "source")
def doubled_word(linked: LinkedRegistry) -> Iterator[Violation]:
    """A word is written twice in a row.

    That is easy to miss where a line ends between the two:

        explanation="Dynamo cannot trace the " "the call."

    Fix: delete one.
    """
    return _slips(linked, "doubled-word")


@rule("warning", "source")
def duplicate_hint(linked: LinkedRegistry) -> Iterator[Violation]:
    """One hint is given twice.

    The user reads it twice, and it may stand where another was meant:

        hints=[*graph_break_hints.SUPPORTABLE, *graph_break_hints.SUPPORTABLE]

    Fix: delete one.
    """
    return _slips(linked, "duplicate-hint")


@rule("warning", "source")
def contradictory_hints(linked: LinkedRegistry) -> Iterator[Violation]:
    """A break has two shared hints that contradict each other.

    FUNDAMENTAL rules out SUPPORTABLE and DYNAMO_BUG, and USER_ERROR rules out DYNAMO_BUG:

        hints=[*graph_break_hints.FUNDAMENTAL, *graph_break_hints.SUPPORTABLE]

    Fix: keep the one that is true, or choose between them in a branch.
    """
    return _slips(linked, "contradictory-hints")


@rule("warning", "source")
def misspelling(linked: LinkedRegistry) -> Iterator[Violation]:
    """A word is misspelt.

    The program `typos` lists it as a misspelling. Or it is a long word that few calls use, that is
    one letter away from a word that more use, and that stands nowhere else in Dynamo's source.
    Code, names and links are not checked.

    Fix: correct the word, or put it in backticks if it is a name.
    """
    scan = linked.scan
    assert scan.root
    used = [word for file in scan.files for word in file.words.split()]
    meant = corrections(used, scan.root, use_cache=scan.use_cache)
    for file in scan.files:
        suspects = [word for word in meant if word in file.words]
        for site in file.sites if suspects else ():
            written = f"{site.gb_type} {site.wordings}".lower()
            if site.malformed or not any(word in written for word in suspects):
                continue
            for word in dict.fromkeys(word for text in prose(site) for word in words(text)):
                if word in meant:
                    gb_id = linked.registry.id_of_type.get(site.gb_type)
                    message = f'"{word}" is misspelt. Did you mean {meant[word]}?'
                    mends = [Mend("misspelling", site.path, site.line, word, meant[word])]
                    sure = mends * (" or " not in meant[word])
                    yield Violation(gb_id, message, in_source(scan, site), (), word, mends=sure)
