"""The table of functions, and what the search knows of them."""

from registry_tools.catalogue.function_text import closing_words
from registry_tools.catalogue.functions import CONDITIONS, SHORTHANDS, Functions, Tally
from registry_tools.support.markdown import prose

TITLE = "Functions that do not compile"

Rows = dict[str, list[Tally]]
"""Each function's tallies, one for each swept release."""


def rows_of(functions: Functions) -> Rows:
    return {name: functions.tallies(name) for name in functions.names}


def falling_short(rows: Rows) -> Rows:
    return {name: each for name, each in rows.items() if any(x.falls_short for x in each)}


def introduction(rows: Rows, functions: Functions) -> str:
    if not rows:
        return "No sweep is on record. `regtool corpus sweep` makes one."
    return (
        f"Of {len(rows)} swept functions, {len(falling_short(rows))} have a valid "
        f"sample that did not compile on some release ({CONDITIONS}). {closing_words(functions)}"
    )


def table_markdown(rows: Rows, functions: Functions) -> str:
    head = ["Function", *(f"torch {each.release}" for each in functions.sweeps)]
    lines = [head, ["---"] * len(head)]
    for name, tallies in falling_short(rows).items():
        lines.append([f"`{name}`", *(" ".join([x.words, *x.ids]) for x in tallies)])
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in lines) if rows else ""
    return f"# {TITLE}\n\n{prose(introduction(rows, functions))}\n\n{table}"


def search_data(functions: Functions) -> dict[str, object]:
    """Return each function's answer, by number, since many functions have the same one."""
    answers: dict[str, int] = {}
    numbers = {}
    for name, tallies in rows_of(functions).items():
        text = " ".join([*(each.sentence for each in tallies), functions.caveat]).strip()
        numbers[name] = answers.setdefault(text, len(answers))
    return {"names": numbers, "answers": list(answers), "shorthands": SHORTHANDS}
