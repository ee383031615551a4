"""From a torch to the built site."""

import logging
import re
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from registry_tools.catalogue.opening import recorded_catalogue, with_run
from registry_tools.errors import RegtoolError
from registry_tools.files import read_bytes
from registry_tools.lint.engine import all_rules, run_rules
from registry_tools.lint.linting import open_background
from registry_tools.opening import mismatch, pool_if_any
from registry_tools.options import Options
from registry_tools.site.generate import generate_pages
from registry_tools.torches.finding import find_source

BASE_CONFIG = Path(__file__).parent / "base.yml"


def _manual() -> dict[str, bytes]:
    """A wheel has it inside the package, and a checkout beside it."""
    packaged = BASE_CONFIG.with_name("manual")
    folder = packaged if packaged.is_dir() else BASE_CONFIG.parents[2] / "docs"
    names = re.findall(r"(?m)^ {6}- .*: (\S+\.md)$", BASE_CONFIG.read_text(encoding="utf-8"))
    return {name: read_bytes(folder / name) for name in names}


class SitePages(NamedTuple):
    files: dict[str, bytes]
    label: str
    basis: str
    """A sentence on what their claims rest on."""


def site_pages(
    options: Options, only: Collection[str] = (), *, with_rules: bool = True
) -> SitePages:
    """Scripts are run where the torch at hand is the site's release, or was named with `--python`.

    Otherwise the recorded results serve, as they do for ids that `only` leaves out.
    """
    source, catalogue = find_source(options), recorded_catalogue(options)
    linked = catalogue.linked.require_whole_source()
    background = open_background(options, source, linked)
    pool = pool_if_any(options, source)
    if pool and (only or options.python or pool.torch.version == source.version):
        with pool:
            catalogue, observed = with_run(catalogue, pool, only)
        report = run_rules(all_rules(), linked, background, observed)
        which = f"The examples of {', '.join(only)}" if only else "Its examples"
        basis = mismatch(source, pool.torch) or f"{which} were run on {catalogue.evidence.ran_on}."
    else:
        report = run_rules(all_rules(), linked, background)
        basis = "No script was run, and there are no recorded results."
        if nearest := catalogue.evidence.nearest:
            basis = f"No script was run: it uses the results recorded on {nearest}."
    return SitePages(generate_pages(catalogue, report, with_rules=with_rules), source.label, basis)


@contextmanager
def built_site(pages: Mapping[str, bytes], site_url: str | None = None) -> Iterator[Path]:
    """A temporary folder that holds the site."""
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    with tempfile.TemporaryDirectory(prefix="regtool-") as scratch:
        docs, site = Path(scratch, "docs"), Path(scratch, "site")
        for name, content in (_manual() | dict(pages)).items():
            (docs / name).parent.mkdir(parents=True, exist_ok=True)
            (docs / name).write_bytes(content)
        logging.basicConfig(level=logging.WARNING, format="mkdocs: %(message)s")
        try:
            config = load_config(
                str(BASE_CONFIG), docs_dir=str(docs), site_dir=str(site), site_url=site_url
            )
            config.plugins.on_startup(command="build", dirty=False)
            build(config)
        except MkDocsException as error:
            raise RegtoolError(
                f"MkDocs stopped: {error} Check --site-url, and any note.md."
            ) from error
        yield site


def files_in(folder: Path) -> dict[str, bytes]:
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
