"""`[tool.regtool]` in the nearest `pyproject.toml`."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_bytes, read_toml
from registry_tools.support.options import Options

_ALWAYS_PATHS = ("registry", "corpus", "baseline")
# These also take a release number, a command name or a git revision.
_SOMETIMES_PATHS = ("torch", "python", "against")


_KINDS: dict[str, Callable[[object], bool]] = {
    "a string": lambda value: type(value) is str,
    "a string, or a list of them": lambda value: all(type(x) is str for x in _listed(value)),
    "true or false": lambda value: type(value) is bool,
    "a whole number from 1": lambda value: type(value) is int and value >= 1,
    "a number over 0": lambda value: (type(value) is int or type(value) is float) and value > 0,
}
# Defaults for the options of the same names. Checked by hand, as pydantic is slow to import.
_SETTINGS = {
    **dict.fromkeys((*_SOMETIMES_PATHS, *_ALWAYS_PATHS, "index-url"), "a string"),
    **dict.fromkeys(("extra-corpus", "select", "ignore"), "a string, or a list of them"),
    **dict.fromkeys(("static", "strict", "exit-zero", "no-cache"), "true or false"),
    "jobs": "a whole number from 1",
    "timeout": "a number over 0",
}


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def load_settings(start: Path) -> dict[str, object]:
    """Return the settings that are set, with each path taken from the file that holds them."""
    for folder in (start, *start.parents):
        path = folder / "pyproject.toml"
        # Other people's project files are large, and need not even be valid for regtool to run.
        if path.is_file() and b"regtool" in read_bytes(path).replace(b"\0", b""):
            tools = read_toml(path).get("tool")
            if isinstance(tools, dict) and "regtool" in tools:
                return _validated(tools["regtool"], path)
        if (folder / ".git").exists():
            break
    return {}


def options_of(settings: Mapping[str, Any], **given: Any) -> Options:
    """Return the options for these settings and flags. A flag that is None was not given."""
    given = {name: value for name, value in given.items() if value is not None}
    names = {each.name for each in fields(Options)}
    values = {name: value for name, value in settings.items() if name in names} | given
    values["python_is_setting"] = "python" in settings and "python" not in given
    for name in values.keys() & {"registry", "corpus", "dynamo_dir"}:
        values[name] = Path(values[name])
    for name in values.keys() & _SOMETIMES_PATHS:
        values[name] = str(values[name])
    values["extra_corpus"] = [Path(each) for each in _listed(values.get("extra_corpus", []))]
    return Options(**values)


def _validated(table: object, path: Path) -> dict[str, object]:
    def refusal(fault: str) -> RegtoolError:
        known = ", ".join(_SETTINGS)
        return RegtoolError(f"[tool.regtool] in {path}: {fault}. The settings are: {known}.")

    if not isinstance(table, dict):
        raise refusal("it is no table")
    values = {}
    for name, value in table.items():
        if name not in _SETTINGS:
            raise refusal(f"{name}: there is no such setting")
        if not _KINDS[_SETTINGS[name]](value):
            raise refusal(f"{name}: it must be {_SETTINGS[name]}")
        if name in _ALWAYS_PATHS or (name in _SOMETIMES_PATHS and (path.parent / value).exists()):
            value = str(path.parent / value)
        elif name == "extra-corpus":
            value = [path.parent / each for each in _listed(value)]
        elif name in ("select", "ignore"):
            value = _listed(value)
        values[name.replace("-", "_")] = value
    return values
