"""Building the site for a torch."""

import importlib.util
import json
import logging
import re
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from registry_tools.catalogue.opening import recorded_catalogue, with_run
from registry_tools.catalogue.pages import Catalogue
from registry_tools.execution.pool import pool_if_any
from registry_tools.lint.engine import all_rules, run_rules
from registry_tools.lint.findings import LintReport
from registry_tools.lint.linting import open_background
from registry_tools.lint.review import call_review
from registry_tools.registry.opening import open_linked
from registry_tools.site.generate import generate_pages
from registry_tools.site.plain import Address
from registry_tools.site.releases import Releases
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_text
from registry_tools.support.options import Options
from registry_tools.support.terminal import one_line
from registry_tools.torches.discovery import find_source

BASE_CONFIG = Path(__file__).parent / "base.yml"


def _manual() -> dict[str, str]:
    """Return the manual's pages by name. A wheel has them in the package, and a clone beside it."""
    packaged = BASE_CONFIG.with_name("manual")
    folder = packaged if packaged.is_dir() else BASE_CONFIG.parents[2] / "docs"
    names = re.findall(r"(?m)^ {6}- .*: (\S+)\.md$", BASE_CONFIG.read_text(encoding="utf-8"))
    return {name: read_text(folder / f"{name}.md") for name in names}


def beside_html(name: str) -> str:
    return f"{name}.md"


def as_text_file(name: str) -> str:
    """Return an address that a builder copies, whereas it turns every `.md` into a page."""
    return f"plain/{name}.txt"


class SitePages(NamedTuple):
    files: dict[str, bytes]
    """The builder's input, by the paths in its folder of pages."""
    plain: dict[str, bytes]
    """Each page's plain Markdown, by its address."""
    label: str
    basis: str
    """A sentence on what the claims of the newest release rest on."""


def _release(
    options: Options, only: Collection[str], *, is_alone: bool
) -> tuple[Catalogue, LintReport, str]:
    """Return a release's catalogue, its lint report, and a sentence on what these rest on.

    Scripts are run where the torch at hand is that release, or was named for it with `--python`.
    Otherwise the recorded results serve, as they do for ids that `only` leaves out.
    """
    source, catalogue = find_source(options), recorded_catalogue(options)
    linked = open_linked(options, source, call_review()).require_whole_source()
    background = open_background(options, source, linked)
    pool = pool_if_any(options, source)
    if pool and (pool.torch.version == source.version or (is_alone and (only or options.python))):
        with pool:
            catalogue, observed = with_run(catalogue, pool, only)
        which = f"The examples of {', '.join(only)}" if only else "Its examples"
        basis = pool.mismatch(source) or f"{which} were run on {catalogue.evidence.ran_on}."
        return catalogue, run_rules(all_rules(), linked, background, observed), basis
    basis = "No script was run, and there are no recorded results."
    if nearest := catalogue.evidence.nearest:
        basis = f"No script was run: it uses the results recorded on {nearest}."
    return catalogue, run_rules(all_rules(), linked, background), basis


def site_pages(
    options: Options,
    torches: Sequence[str] = (),
    only: Collection[str] = (),
    address: Address = beside_html,
) -> SitePages:
    """Return the pages of the releases in `torches`, or else of the options' one."""
    if len(torches) > 1 and options.registry:
        raise RegtoolError("--registry stands for one release's. Name one --torch with it.")
    each_alone = [replace(options, torch=each) for each in torches] or [options]
    opened = [_release(each, only, is_alone=len(each_alone) == 1) for each in each_alone]
    releases = Releases([catalogue for catalogue, _, _ in opened])
    _, report, basis = next(each for each in opened if each[0] is releases.newest)
    label = releases.newest.label + (f" and {len(releases.older)} older" if releases.older else "")
    return SitePages(*generate_pages(releases, report, _manual(), address), label, basis)


def _with_mkdocs(folder: Path) -> None:
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    logging.basicConfig(level=logging.WARNING, format="mkdocs: %(message)s")
    try:
        config = load_config(str(folder / "mkdocs.yml"))
        config.plugins.on_startup(command="build", dirty=False)
        build(config)
    except MkDocsException as error:
        raise RegtoolError(f"MkDocs stopped: {error} Check --site-url, and any note.md.") from error


def _with_zensical(folder: Path) -> None:
    if not importlib.util.find_spec("zensical"):
        raise RegtoolError("Zensical is not installed beside regtool. Run `pip install zensical`.")
    command = [sys.executable, "-m", "zensical", "build"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        why = one_line((done.stdout + done.stderr)[-600:], 600)
        raise RegtoolError(f"Zensical stopped: {why} Check --site-url, and any note.md.")


BUILDERS = {"mkdocs": _with_mkdocs, "zensical": _with_zensical}


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


@contextmanager
def built_site(pages: SitePages, builder: str, site_url: str | None = None) -> Iterator[Path]:
    """Yield a temporary folder that holds the built site."""
    with tempfile.TemporaryDirectory(prefix="regtool-") as scratch:
        folder = Path(scratch)
        manual = {f"{name}.md": text.encode() for name, text in _manual().items()}
        write_files(manual | pages.files, folder / "docs")
        write_files(files_in(BASE_CONFIG.with_name("theme")), folder / "theme")
        config = BASE_CONFIG.read_bytes() + f"site_url: {json.dumps(site_url)}\n".encode()
        write_files({"mkdocs.yml": config}, folder)
        BUILDERS[builder](folder)
        write_files(pages.plain, folder / "site")
        yield folder / "site"


def files_in(folder: Path) -> dict[str, bytes]:
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
