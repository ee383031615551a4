"""The answer to whether a function compiles."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from registry_tools.catalogue.functions import ABOUT_SAMPLES, Functions, Tally
from registry_tools.markdown import prose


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


def answer_markdown(names: list[str], functions: Functions) -> str:
    parts = []
    for name in names:
        lines = (f"- {prose(each)}" for each in answer_lines(name, functions))
        parts += [f"# `{name}`", "\n".join(lines)]
    return "\n\n".join([*parts, prose(closing_words(functions))]) + "\n"
