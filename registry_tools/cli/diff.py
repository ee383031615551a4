"""`regtool diff`."""

import click

from registry_tools.cli.options import format_option, index_url_option, say
from registry_tools.registry.diff import diff_markdown, diff_registries, diff_text
from registry_tools.registry.locate import registry_at
from registry_tools.registry.past import live_ids
from registry_tools.support.files import to_json


@click.command("diff")
@click.argument("old")
@click.argument("new")
@format_option("markdown")
@index_url_option
def command(old: str, new: str, output_format: str, index_url: str | None) -> None:
    """Show what changed between two registries: files, checkouts, wheels or release numbers.

    OLD may also be a git revision of NEW. Where both have source, it also shows what retires.
    """
    after = registry_at(new, index_url=index_url)
    before = registry_at(old, after.path, index_url)
    diff = diff_registries(before, after, live_ids(old, before, after))
    if output_format == "json":
        click.echo(to_json(diff.model_dump()), nl=False)
    else:
        say((diff_text if output_format == "text" else diff_markdown)(diff, before, after))
