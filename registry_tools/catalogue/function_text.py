"""The answer to whether a function compiles."""

from collections.abc import Iterator

from registry_tools.catalogue.blocks import Block, Heading, Paragraph
from registry_tools.catalogue.functions import ABOUT_SAMPLES, Functions


def closing_words(functions: Functions) -> str:
    return f"{functions.caveat} {ABOUT_SAMPLES}".strip()


def _answer(name: str, functions: Functions) -> Iterator[str]:
    for tally in functions.tallies(name):
        yield tally.sentence
        if tally.example and functions.nearest and tally.release == functions.nearest.release:
            yield f"`regtool corpus sweep {tally.example}` runs one of them again."


def function_blocks(names: list[str], ids: list[str], functions: Functions) -> Iterator[Block]:
    """Yield the answer for each name. `ids` are the pages that the same search found."""
    for name in names:
        yield Heading(1, name)
        yield from (Paragraph([each]) for each in _answer(name, functions))
    yield Paragraph([closing_words(functions)], "quiet")
    # A page that only has the same words must not be taken for a break that was seen.
    given = functions.ids_of(names)
    if seen := [gb_id for gb_id in ids if gb_id in given]:
        others = "The other pages only have such words." if len(seen) < len(ids) else ""
        yield Paragraph([f"Valid samples gave {', '.join(seen)}.", others])
    elif ids:
        yield Paragraph(["No valid sample gave any of these. Their pages only have such words."])
