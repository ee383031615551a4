"""A break's page, in the terminal."""

import re
from collections.abc import Iterator

from rich.console import Console
from rich.syntax import Syntax
from rich.text import Text

from registry_tools.callsites.placeholders import readable
from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.function_text import answer_lines, closing_words
from registry_tools.catalogue.functions import Functions
from registry_tools.catalogue.pages import ABOUT_BACKEND, Catalogue, Page
from registry_tools.corpus.scripts import Script
from registry_tools.corpus.survey import seen_words
from registry_tools.support.terminal import printable

_WIDTH = 104


def _prose(text: str, style: str = "", *, template: bool = False) -> Text:
    """As `Text`, which rich never reads as markup."""
    shown = Text(style=style)
    for part, is_placeholder in readable(text) if template else [(text, False)]:
        shown.append(
            printable(f"<{part}>" if is_placeholder else part), "italic magenta" * is_placeholder
        )
    shown.highlight_regex(r"`[^`\n]+`", "cyan")
    return shown


def _indented(text: Text, by: int = 2) -> Text:
    """Wrapped here, while code is left to the terminal so that it can be copied."""
    console = Console()
    lines = text.wrap(console, (min(console.width, _WIDTH) if console.is_terminal else _WIDTH) - by)
    for line in lines:
        line.rstrip()
    return Text("\n").join(Text(" " * by) + line for line in lines)


def _heading(text: str) -> Text:
    return _prose("\n" + text, "bold")


def _script(script: Script, marked: list[int], mark: str, colour: str) -> Iterator[Text]:
    if script.account:
        yield _indented(_prose(re.sub(r"(?<!\n)\n(?!\n)", " ", script.account)))
    code = printable(script.code.rstrip())
    lines = Syntax(code, "python", theme="ansi_dark").highlight(code).split("\n", allow_blank=True)
    yield Text()
    for number, line in enumerate(lines[: code.count("\n") + 1], 1):
        yield Text.assemble((f"  {mark if number in marked else ' '} ", f"bold {colour}"), line)


def _cause(cause: Cause, surveyed: int) -> Iterator[Text]:
    _, added = cause.changed_lines
    yield _heading(f"Cause: {cause.script.title}")
    if cause.seen_in:
        yield _indented(_prose(seen_words(cause.seen_in, surveyed), "dim"))
    yield from _script(cause.script, [cause.line or 0], ">", "red")
    if cause.fix and (exactness := cause.exactness):
        yield _heading(f"Fix, verified on torch {cause.fixed_where}: {cause.fix.title}")
        style = "green" if cause.is_exact else "yellow"
        yield _indented(_prose(f"{exactness.label} {exactness.words}", style))
        yield from _script(cause.fix, added, "+", "green")
    yield Text()
    if cause.release is None:
        words = "This script has not been run as it stands, so no fix is shown. Add --run."
        yield _indented(Text(words, "yellow"))
    if cause.upgrade:
        yield _indented(Text(f"Upgrading fixes this. {cause.upgrade}", "green"))
    if remedy := cause.script.declared.mended_by:
        command = cause.script.declared.fix_command
        yield _indented(_prose(f"`{command}` can try to mend this in your program ({remedy})."))
    spans = (
        " ".join([f"{span.label}:", span.ending.words, *span.ending.ids]) for span in cause.spans
    )
    if results := "; ".join(spans):
        yield _indented(_prose(f"The reproducer on torch {results}.", "dim"))


def _parts(page: Page, catalogue: Catalogue) -> Iterator[Text]:
    label = catalogue.label
    yield _prose(f"{page.gb_id}: {page.gb_type}", "bold")
    yield _prose(
        f"As of {label}." if page.is_live else f"Retired: {label} no longer raises it.", "dim"
    )
    if nearest := catalogue.evidence.nearest:
        yield _prose(f"Results are from the nearest recorded environment: {nearest}.", "dim")
    for explanation in page.explanations:
        yield Text()
        yield _indented(_prose(explanation, template=True), 0)
    yield _heading(page.blame.title)
    yield _indented(_prose(page.blame.reason))
    if page.remedy:
        yield from (_heading("In general"), _indented(_prose(page.remedy)))
    if page.uses_eager_backend:
        yield from (
            Text(),
            _indented(_prose(f"{ABOUT_BACKEND} `>` marks the line that breaks."), 0),
        )
    for cause in page.causes:
        yield from _cause(cause, catalogue.prevalence.total)
    if page.why_no_example:
        yield from (_heading("No example on this release"), _indented(_prose(page.why_no_example)))
    if giving := catalogue.functions.giving(page.gb_id):
        counts = (f"`{x.function}` {x.ids[page.gb_id]}/{x.valid}" for x in giving)
        yield _heading("Functions that give it")
        yield _indented(_prose(catalogue.functions.about_giving, "dim"))
        yield _indented(_prose(", ".join(counts)))
    yield from (_heading("When to leave it"), _indented(_prose(page.when_to_leave)))
    if page.hints:
        yield _heading("torch's hints")
    for hint in page.hints:
        opening = "- (in some cases) " if hint.conditional else "- "
        yield _indented(_prose(opening + hint.text.strip(), template=True))
        for check in hint.checks:
            colour = {"holds": "green", "mixed": "yellow", "fails": "red"}[check.state]
            yield _indented(_prose(check.text, colour), 4)
            for cause, state in check.examples if len(check.examples) > 1 else ():
                yield _indented(_prose(f"{state}: {cause.script.title}", "dim"), 6)
    if page.note or page.additional_info:
        yield _heading("Notes")
        yield _indented(_prose("\n".join([*page.additional_info, page.note or ""]).strip()))
    details = {
        "Only in the registry": page.only_stored,
        "Former names": page.former_types,
        "Call site": [f"torch/{site.path}:{site.line}" for site in page.sites],
        "Related": [entry.gb_id for entry in catalogue.related(page.gb_id)],
    }
    yield Text()
    yield from (
        _prose(f"{name}: {'; '.join(values)}", "dim") for name, values in details.items() if values
    )


def print_functions(names: list[str], functions: Functions) -> None:
    console = Console(highlight=False)
    for name in names:
        console.print(_prose(name, "bold"))
        for line in answer_lines(name, functions):
            console.print(_indented(_prose(line)), soft_wrap=True)
        console.print()
    console.print(_indented(_prose(closing_words(functions), "dim"), 0), soft_wrap=True)


def print_page(page: Page, catalogue: Catalogue) -> None:
    console = Console(highlight=False)
    for part in _parts(page, catalogue):
        console.print(part, soft_wrap=True)
