"""The answer to whether a function compiles."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from registry_tools.catalogue.functions import ABOUT_SAMPLES, Functions, Tally
from registry_tools.support.markdown import prose


class FunctionSummary(BaseModel):
    name: str
    release_swept: bool = Field(description="Whether the reader's release is among `results`.")
    results: list[Tally] = Field(description="One for each swept release, the oldest first.")


def function_summary(name: str, functions: Functions) -> FunctionSummary:
    results = functions.tallies(name)
    return FunctionSummary(name=name, release_swept=functions.is_swept, results=results)


def answer_lines(name: str, functions: Functions) -> Iterator[str]:
    for tally in functions.tallies(name):
        yield tally.sentence
        if tally.example and functions.nearest and tally.release == functions.nearest.release:
            yield f"`regtool corpus sweep {tally.example}` runs one of them again."


def closing_words(functions: Functions) -> str:
    return f"{functions.caveat} {ABOUT_SAMPLES}".strip()


def about_pages(names: list[str], ids: list[str], functions: Functions) -> str:
    """It keeps a page that the search found from being taken for a break that was seen."""
    given = functions.ids_of(names)
    if not (seen := [gb_id for gb_id in ids if gb_id in given]):
        return "No valid sample gave any of these breaks. Their pages only have such words."
    others = " The other pages only have such words." if len(seen) < len(ids) else ""
    return f"Valid samples gave {', '.join(seen)}.{others}"


def answer_markdown(names: list[str], ids: list[str], functions: Functions) -> str:
    parts = []
    for name in names:
        lines = (f"- {prose(each)}" for each in answer_lines(name, functions))
        parts += [f"# `{name}`", "\n".join(lines)]
    parts.append(prose(closing_words(functions)))
    if ids:
        parts.append(about_pages(names, ids, functions))
    return "\n\n".join(parts) + "\n"
