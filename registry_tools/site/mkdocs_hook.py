"""Lets a plain `mkdocs build` in the checkout generate the catalogue beside the manual."""

import logging
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from registry_tools.errors import RegtoolError
from registry_tools.inputs import Inputs, Options
from registry_tools.site.build import site_pages
from registry_tools.site.publish import publish


def on_pre_build(config: MkDocsConfig) -> None:
    try:
        with Inputs(Options(**config.extra["regtool"])) as inputs:
            pages, basis = site_pages(inputs, with_rules=False)
        publish(pages, Path(config.docs_dir))
    except RegtoolError as error:
        raise PluginError(str(error)) from error
    logging.getLogger("mkdocs.hooks.regtool").info("Generated the catalogue. %s", basis)
