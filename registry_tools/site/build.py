"""From a torch to the built site."""

import logging
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from registry_tools.catalogue.evidence import fresh_evidence
from registry_tools.catalogue.pages import Catalogue, recorded_catalogue
from registry_tools.errors import RegtoolError
from registry_tools.inputs import Inputs
from registry_tools.site.generate import generate_pages
from registry_tools.verify.records import read_records

BASE_CONFIG = Path(__file__).parent / "base.yml"


def site_pages(inputs: Inputs, *, with_rules: bool = True) -> tuple[dict[str, bytes], str]:
    """The pages, and a sentence on what their claims rest on.

    Scripts are run where the torch at hand is the site's release, or was named with `--python`.
    Otherwise the recorded results serve.
    """
    inputs.registry.require_readable()
    if inputs.can_run and (
        inputs.options.python or inputs.pool.torch.version == inputs.source.version
    ):
        stored = read_records(inputs.corpus.root)
        evidence = fresh_evidence(inputs.source.version, stored, inputs.hint_checks)
        catalogue = Catalogue(inputs, evidence)
        basis = inputs.mismatch or f"Its examples were run on {evidence.ran_on}."
    else:
        catalogue = recorded_catalogue(Inputs(replace(inputs.options, static=True)))
        basis = "No script was run, and there are no recorded results."
        if catalogue.release:
            basis = (
                f"No script was run: it uses the results recorded on {catalogue.evidence.nearest}."
            )
    return generate_pages(catalogue, with_rules=with_rules), basis


@contextmanager
def built_site(pages: Mapping[str, bytes], site_url: str | None = None) -> Iterator[Path]:
    """A temporary folder that holds the site."""
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    with tempfile.TemporaryDirectory(prefix="regtool-") as scratch:
        docs, site = Path(scratch, "docs"), Path(scratch, "site")
        for name, content in pages.items():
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
