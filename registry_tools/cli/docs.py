"""`regtool docs`."""

from pathlib import Path

import click

from registry_tools.cli.options import PATH, Command, require_id, say, with_options
from registry_tools.support.options import Options

_STATIC = click.option("--static/--no-static", help="Run nothing: use the recorded results.")
_ONLY = click.option(
    "--only",
    multiple=True,
    metavar="ID",
    callback=lambda _, __, ids: tuple(map(require_id, ids)),
    help="Run the scripts of this id alone, for a quick preview.",
)
_BUILDER = click.option(
    "--builder", type=click.Choice(["mkdocs", "zensical"]), default="mkdocs", show_default=True
)
_OUT = click.option(
    "--out", type=PATH, required=True, metavar="DIR", help="Other files in it stay."
)


def _or_setting(context: click.Context, _: object, given: tuple[str, ...]) -> tuple[str, ...]:
    setting = (context.default_map or {}).get("torch")
    return given or ((setting,) if setting else ())


def _site_options(command: Command) -> Command:
    torches = click.option(
        "--torch",
        "torches",
        multiple=True,
        metavar="SOURCE",
        callback=_or_setting,
        help="A checkout, a torch folder, a wheel or a release number. Repeat it for one site of "
        "several releases. Default: the checkout around here, else the torch of --python.",
    )
    return _STATIC(_ONLY(torches(with_options(runs_scripts=True, without=["torch"])(command))))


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
@_BUILDER
@_site_options
def build(
    options: Options,
    torches: tuple[str, ...],
    only: tuple[str, ...],
    out: Path,
    site_url: str | None,
    builder: str,
) -> None:
    """Build the site."""
    from registry_tools.site.build import built_site, files_in, site_pages
    from registry_tools.site.publish import publish

    pages = site_pages(options, torches, only)
    with built_site(pages, builder, site_url) as site:
        publish(files_in(site), out)
    say(f"Built the site for {pages.label}: {out / 'index.html'}\n{pages.basis}")


@command.command()
@_OUT
@_site_options
def generate(options: Options, torches: tuple[str, ...], only: tuple[str, ...], out: Path) -> None:
    """Write the pages as Markdown, for a site of your own or for another builder."""
    from registry_tools.lint.engine import all_rules
    from registry_tools.lint.manual import rules_manual
    from registry_tools.site.build import as_text_file, site_pages
    from registry_tools.site.publish import publish

    files, plain, label, basis = site_pages(options, torches, only, as_text_file)
    rules = {"rules.md": rules_manual(all_rules()).encode()}
    publish(files | plain | rules, out)
    say(f"Wrote the pages for {label} to {out}.\n{basis}")


@command.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@_BUILDER
@_site_options
def serve(
    options: Options, torches: tuple[str, ...], only: tuple[str, ...], port: int, builder: str
) -> None:
    """Build the site, and serve it to this machine alone."""
    from registry_tools.site.build import built_site, site_pages
    from registry_tools.site.serving import local_server

    pages = site_pages(options, torches, only)
    with built_site(pages, builder) as site, local_server(site, port, site / "404.html") as server:
        say(pages.basis)
        say(f"Serving at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it).")
        server.serve_forever()


@command.command()
@click.option("--into", type=PATH, required=True, metavar="CHECKOUT", help="Of PyTorch's own site.")
@with_options(runs_scripts=False)
def export(options: Options, into: Path) -> None:
    """Write the verified examples and fixes into the pages that torch links to."""
    from registry_tools.catalogue.opening import recorded_catalogue
    from registry_tools.site.export import export_into

    say("\n".join(export_into(into, recorded_catalogue(options))))
