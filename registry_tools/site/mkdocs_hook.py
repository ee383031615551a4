"""Lets a plain `mkdocs build` in the checkout generate the catalogue beside the manual."""

import logging
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from registry_tools.errors import RegtoolError
from registry_tools.options import Options
from registry_tools.site.build import site_pages
from registry_tools.site.publish import publish


def on_pre_build(config: MkDocsConfig) -> None:
    try:
        pages, _, basis = site_pages(Options(**config.extra["regtool"]), with_rules=False)
        publish(pages, Path(config.docs_dir))
    except RegtoolError as error:
        raise PluginError(str(error)) from error
    logging.getLogger("mkdocs.hooks.regtool").info("Generated the catalogue. %s", basis)
