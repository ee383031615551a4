"""`regtool docs`."""

from pathlib import Path

import click

from registry_tools.cli.options import PATH, require_id, say, with_options
from registry_tools.options import Options

_STATIC = click.option("--static/--no-static", help="Run nothing: use the recorded results.")
_ONLY = click.option(
    "--only",
    multiple=True,
    metavar="ID",
    callback=lambda _, __, ids: tuple(map(require_id, ids)),
    help="Run the scripts of this id alone, for a quick preview.",
)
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
@_ONLY
@with_options(runs_scripts=True)
def build(options: Options, only: tuple[str, ...], out: Path, site_url: str | None) -> None:
    """Build the site."""
    from registry_tools.site.build import built_site, files_in, site_pages
    from registry_tools.site.publish import publish

    pages, label, basis = site_pages(options, only)
    with built_site(pages, site_url) as site:
        publish(files_in(site), out)
    say(f"Built the site for {label}: {out / 'index.html'}\n{basis}")


@command.command()
@_OUT
@_STATIC
@_ONLY
@with_options(runs_scripts=True)
def generate(options: Options, only: tuple[str, ...], out: Path) -> None:
    """Write the pages as Markdown, for a site of your own or for another builder."""
    from registry_tools.site.build import site_pages
    from registry_tools.site.publish import publish

    pages, label, basis = site_pages(options, only)
    publish(pages, out)
    say(f"Wrote the pages for {label} to {out}.\n{basis}")


@command.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@_STATIC
@_ONLY
@with_options(runs_scripts=True)
def serve(options: Options, only: tuple[str, ...], port: int) -> None:
    """Build the site, and serve it to this machine alone."""
    from registry_tools.site.build import built_site, site_pages
    from registry_tools.site.serving import local_server

    pages, _, basis = site_pages(options, only)
    with built_site(pages) as site, local_server(site, port, site / "404.html") as server:
        say(f"{basis}\nServing at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it).")
        server.serve_forever()


@command.command()
@click.option("--into", type=PATH, required=True, metavar="CHECKOUT", help="Of PyTorch's own site.")
@with_options(runs_scripts=False)
def export(options: Options, into: Path) -> None:
    """Write the verified examples and fixes into the pages that torch links to."""
    from registry_tools.catalogue.opening import recorded_catalogue
    from registry_tools.site.export import export_into

    say("\n".join(export_into(into, recorded_catalogue(options))))
