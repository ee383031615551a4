"""Lets a plain `mkdocs build` in the checkout generate the catalogue beside the manual."""

import logging
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError

from registry_tools.site.build import site_pages, write_files
from registry_tools.site.publish import publish
from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options

_plain: dict[str, bytes] = {}


def on_pre_build(config: MkDocsConfig) -> None:
    global _plain
    try:
        files, _plain, _, basis = site_pages(Options(**config.extra["regtool"]))
        publish(files, Path(config.docs_dir))
    except RegtoolError as error:
        raise PluginError(str(error)) from error
    logging.getLogger("mkdocs.hooks.regtool").info("Generated the catalogue. %s", basis)


def on_post_build(config: MkDocsConfig) -> None:
    write_files(_plain, Path(config.site_dir))
