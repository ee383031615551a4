"""`regtool docs`."""

from pathlib import Path

import click

from registry_tools.cli.options import PATH, say, with_options
from registry_tools.options import Options

_STATIC = click.option("--static/--no-static", help="Run nothing: use the recorded results.")
_OUT = click.option(
    "--out", type=PATH, required=True, metavar="DIR", help="Other files in it stay."
)


@click.group("docs")
def command() -> None:
    """The site: a page for every graph break."""


@command.command()
@_OUT
@click.option(
    "--site-url",
    metavar="URL",
    help="Where it will be served. The 404 page needs it under a sub-path.",
)
@_STATIC
@with_options(runs_scripts=True)
def build(options: Options, out: Path, site_url: str | None) -> None:
    """Build the site."""
    from registry_tools.site.build import built_site, files_in, site_pages
    from registry_tools.site.publish import publish

    pages, label, basis = site_pages(options)
    with built_site(pages, site_url) as site:
        publish(files_in(site), out)
    say(f"Built the site for {label}: {out / 'index.html'}\n{basis}")


@command.command()
@_OUT
@_STATIC
@with_options(runs_scripts=True)
def generate(options: Options, out: Path) -> None:
    """Write the pages as Markdown, for a site of your own or for another builder."""
    from registry_tools.site.build import site_pages
    from registry_tools.site.publish import publish

    pages, label, basis = site_pages(options)
    publish(pages, out)
    say(f"Wrote the pages for {label} to {out}.\n{basis}")


@command.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@_STATIC
@with_options(runs_scripts=True)
def serve(options: Options, port: int) -> None:
    """Build the site, and serve it to this machine alone."""
    from registry_tools.site.build import built_site, site_pages
    from registry_tools.site.serving import local_server

    pages, _, basis = site_pages(options)
    with built_site(pages) as site, local_server(site, port, site / "404.html") as server:
        say(f"{basis}\nServing at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it).")
        server.serve_forever()
