"""The table of functions, and what the search knows of them."""

from typing import NamedTuple

from registry_tools.catalogue.function_text import closing_words
from registry_tools.catalogue.functions import CONDITIONS, SHORTHANDS, Functions, Tally
from registry_tools.support.markdown import prose

TITLE = "Functions that do not compile"


class Row(NamedTuple):
    name: str
    tallies: list[Tally]

    @property
    def falls_short(self) -> bool:
        return any(each.falls_short for each in self.tallies)


def rows_of(functions: Functions) -> list[Row]:
    return [Row(name, functions.tallies(name)) for name in functions.names]


def introduction(rows: list[Row], functions: Functions) -> str:
    if not rows:
        return "No sweep is on record. `regtool corpus sweep` makes one."
    return (
        f"Of {len(rows)} swept functions, {sum(row.falls_short for row in rows)} have a valid "
        f"sample that did not compile on some release ({CONDITIONS}). {closing_words(functions)}"
    )


def table_markdown(rows: list[Row], functions: Functions) -> str:
    head = ["Function", *(f"torch {each.release}" for each in functions.sweeps)]
    lines = [head, ["---"] * len(head)]
    for name, tallies in (row for row in rows if row.falls_short):
        lines.append([f"`{name}`", *(" ".join([x.words, *x.ids]) for x in tallies)])
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in lines) if rows else ""
    return f"# {TITLE}\n\n{prose(introduction(rows, functions))}\n\n{table}"


def search_data(functions: Functions) -> dict[str, object]:
    """Many functions have the same answer, so each has the number of its own."""
    answers: dict[str, int] = {}
    numbers = {}
    for name, tallies in rows_of(functions):
        text = " ".join([*(each.sentence for each in tallies), functions.caveat]).strip()
        numbers[name] = answers.setdefault(text, len(answers))
    return {"names": numbers, "answers": list(answers), "shorthands": SHORTHANDS}
