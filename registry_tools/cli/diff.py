"""`regtool diff`."""

import click

from registry_tools.cli.options import format_option, index_url_option, say
from registry_tools.files import to_json
from registry_tools.registry.diff import diff_registries, diff_text
from registry_tools.registry.locate import registry_at


@click.command("diff")
@click.argument("old")
@click.argument("new")
@format_option()
@index_url_option
def command(old: str, new: str, output_format: str, index_url: str | None) -> None:
    """Show what changed between two registries: files, checkouts, wheels or release numbers."""
    before, after = (registry_at(name, index_url=index_url) for name in (old, new))
    diff = diff_registries(before, after)
    if output_format == "json":
        click.echo(to_json(diff.model_dump()), nl=False)
    else:
        say(diff_text(diff, before, after))
