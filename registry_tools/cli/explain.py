"""`regtool explain`."""

from itertools import takewhile

import click

from registry_tools.cli.options import format_option, say, with_options
from registry_tools.support.files import to_json
from registry_tools.support.options import Options
from registry_tools.support.terminal import one_line


@click.command("explain")
@click.argument("words", nargs=-1, required=True, metavar="ID_OR_TEXT")
@click.option("--run", "runs", is_flag=True, help="Run its scripts first, as for a new one.")
@format_option("markdown")
@with_options(runs_scripts=False)
def command(options: Options, words: tuple[str, ...], runs: bool, output_format: str) -> None:
    """Show a graph break's causes and verified fixes. Give its id, link or name, or some words.

    Given a function, such as torch.corrcoef, it tells what its samples did when compiled. Given
    an error that is no graph break, it tells what to do.
    """
    from registry_tools.catalogue.function_text import function_blocks
    from registry_tools.catalogue.guide import all_topics
    from registry_tools.catalogue.lookup import look_up
    from registry_tools.catalogue.opening import recorded_catalogue
    from registry_tools.catalogue.page_text import MAX_MATCHES, hit_blocks, page_blocks
    from registry_tools.catalogue.plain import as_markdown
    from registry_tools.catalogue.summary import (
        Explained,
        TopicSummary,
        function_summary,
        page_summary,
    )
    from registry_tools.catalogue.terminal import print_blocks

    catalogue = recorded_catalogue(options)
    catalogue.linked.require_whole_source()
    hits, names = look_up(" ".join(words), catalogue)
    pages = [hit for hit in hits if hit.key in catalogue.entries]
    ids = [hit.key for hit in pages]
    guide = all_topics(catalogue) if hits != pages else {}
    topics = {hit.key: guide[hit.key] for hit in hits if hit.key in guide}
    if runs and ids:
        from registry_tools.catalogue.opening import with_run
        from registry_tools.execution.pool import open_pool

        with open_pool(options) as pool:
            catalogue, observed = with_run(catalogue, pool, ids[:1])
        for each in (x for x in observed.run.results if x.shortfall or x.fix_fault):
            why = each.shortfall.why if each.shortfall else f"The fix: {each.fix_fault}"
            say(f"{each.case.script.name}: {one_line(why, 500)}", err=True)
    answer = list(function_blocks(names, ids, catalogue.functions)) if names else []
    # A topic of the guide comes before the pages if it fits better than all of them.
    leading = list(takewhile(topics.__contains__, (hit.key for hit in hits)))
    answer += [block for key in leading for block in topics[key].blocks]
    rest = [block for key in topics if key not in leading for block in topics[key].blocks]
    if output_format == "json":
        explained = Explained(
            matches=[page_summary(catalogue.page(gb_id)) for gb_id in ids],
            functions=[function_summary(name, catalogue.functions) for name in names],
            guide=[TopicSummary(address=key, **x._asdict()) for key, x in topics.items()],
        )
        click.echo(to_json(explained.model_dump()), nl=False)
    elif output_format == "markdown":
        shown = (block for x in ids[:MAX_MATCHES] for block in page_blocks(catalogue.page(x)))
        click.echo(as_markdown([*answer, *shown, *rest]), nl=False)
    elif len(ids) == 1 and not answer:
        print_blocks([*page_blocks(catalogue.page(ids[0])), *rest])
    else:
        print_blocks([*answer, *hit_blocks(pages, catalogue), *rest])
