"""Options that several commands share."""

import dataclasses
import functools
from collections.abc import Callable, Container
from pathlib import Path
from typing import Any

import click

from registry_tools.registry.models import parse_id
from registry_tools.support.errors import RegtoolError
from registry_tools.support.options import Options
from registry_tools.support.terminal import printable

Command = Callable[..., None]
Decorator = Callable[[Command], Command]

PATH = click.Path(path_type=Path)

_OPTIONS: dict[str, Decorator] = {
    "torch": click.option(
        "--torch",
        metavar="SOURCE",
        help="Whose registry and source: a checkout, a torch folder, a wheel or a release number. "
        "Default: the checkout around here, else the torch of --python.",
    ),
    "python": click.option(
        "--python",
        metavar="EXE",
        help="The interpreter that has torch. Default: the active environment.",
    ),
    "registry": click.option(
        "--registry",
        "--registry-path",
        "registry",
        type=PATH,
        metavar="FILE",
        help="This registry in place of the one in SOURCE.",
    ),
    "corpus": click.option(
        "--corpus", type=PATH, metavar="DIR", help="These reproducers in place of the bundled ones."
    ),
    "extra_corpus": click.option(
        "--extra-corpus",
        type=PATH,
        metavar="DIR",
        multiple=True,
        help="These reproducers beside the bundled ones.",
    ),
    "index_url": click.option(
        "--index-url", metavar="URL", help="Where releases are fetched. Default: as pip is set."
    ),
    "no_cache": click.option(
        "--no-cache/--cache", "no_cache", help="Neither read nor write results."
    ),
    "jobs": click.option(
        "--jobs", "-j", type=click.IntRange(1, 1024), metavar="N", help="Scripts to run at once."
    ),
    "timeout": click.option(
        "--timeout",
        type=click.FloatRange(0, 1e6, min_open=True),
        metavar="SECONDS",
        help="For each script. Default: 60.",
    ),
}


def with_options(*, runs_scripts: bool, without: Container[str] = ()) -> Decorator:
    """Add the options that choose the inputs, and pass them on as the argument `options`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def with_gathered_options(**given: Any) -> None:
            source = click.get_current_context().get_parameter_source("python")
            given["python_is_setting"] = source is click.core.ParameterSource.DEFAULT_MAP
            given.setdefault("static", not runs_scripts)
            names = [field.name for field in dataclasses.fields(Options) if field.name in given]
            command(options=Options(**{name: given.pop(name) for name in names}), **given)

        decorated: Command = with_gathered_options
        for name in reversed(_OPTIONS):
            if name not in without and (runs_scripts or name not in ("jobs", "timeout")):
                decorated = _OPTIONS[name](decorated)
        return decorated

    return decorate


index_url_option = _OPTIONS["index_url"]


def format_option(*extra: str) -> Decorator:
    choices = click.Choice(["text", "json", *extra])
    return click.option(
        "--format", "output_format", type=choices, default="text", show_default=True
    )


def require_id(text: str) -> str:
    if gb_id := parse_id(text):
        return gb_id
    raise RegtoolError(f"{text!r} is not a graph break id. Write one like GB0170.")


def say(text: str = "", *, err: bool = False) -> None:
    """Print text that may hold anything."""
    click.echo(printable(text), err=err)
