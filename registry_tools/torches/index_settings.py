"""Reading where pip and uv were told to get packages, so that regtool asks nowhere else."""

import ast
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pypi_simple import PYPI_SIMPLE_ENDPOINT

from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_toml

# `python -m pip` would run a `pip.py` in the working directory.
_PIP = (
    "import sys; sys.path[:] = filter(None, sys.path); "
    "import runpy; runpy.run_module('pip', run_name='__main__')"
)
_TRUE = ("1", "true", "yes", "on", "y", "t")


class PackageIndex(NamedTuple):
    url: str
    is_final: bool = False
    """Whether no later index is asked once this one has any torch, as in uv."""


class IndexSettings(NamedTuple):
    indexes: list[PackageIndex]
    """The indexes, in the order in which they are asked."""
    wheel_folders: list[str]
    forbidden_by: str | None = None
    """The setting for which there are no indexes."""


def _pip_options() -> dict[str, str]:
    """Return pip's own reading of its files and variables. A later section overrides."""
    command = [sys.executable, "-c", _PIP, "config", "list"]
    listed = subprocess.run(command, capture_output=True, text=True, check=False)
    if listed.returncode:
        cause = (listed.stderr or listed.stdout).strip().partition("\n")[0]
        raise RegtoolError(f"pip cannot read its settings ({cause}). Give --index-url.")
    found = dict(line.split("=", 1) for line in listed.stdout.splitlines() if "=" in line)
    return {
        key.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.", "download.", ":env:.")
        for key, value in found.items()
        if key.startswith(section)
    }


def _is_set(variable: str) -> bool:
    return os.environ.get(variable, "").lower() in _TRUE


def _uv_files() -> Iterator[dict[str, Any]]:
    """Yield uv's settings for the project, the user and the system, the weightiest first."""
    variable = os.environ.get
    if named := variable("UV_CONFIG_FILE"):
        yield read_toml(Path(named))
    if named or _is_set("UV_NO_CONFIG"):
        return
    for folder in (Path.cwd(), *Path.cwd().parents):
        own, project = folder / "uv.toml", folder / "pyproject.toml"
        table = read_toml(project).get("tool", {}).get("uv") if project.is_file() else None
        if own.is_file():
            yield read_toml(own) | {"sources": (table or {}).get("sources", {})}
            break
        if table is not None:
            yield table
            break
    user = variable("APPDATA") or variable("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    system = [variable("PROGRAMDATA", "/etc")]
    system[:0] = (variable("XDG_CONFIG_DIRS") or "/etc/xdg").split(os.pathsep)
    for folders in ([user], system):
        paths = (Path(each, "uv", "uv.toml") for each in folders)
        yield from map(read_toml, list(filter(os.path.isfile, paths))[:1])


def _settings(pip: Mapping[str, str], files: list[dict[str, Any]]) -> IndexSettings:
    def words(*variables: str) -> list[str]:
        """Return the URLs in these variables, where uv also takes NAME=URL."""
        given = " ".join(os.environ.get(name, "") for name in variables)
        return [re.sub(r"^[\w-]+=", "", each) for each in given.split()]

    tables = [table for file in files for table in (file.get("pip", {}), file)]
    folders = [x for table in tables for x in table.get("find-links", ())]
    folders += [*",".join(words("UV_FIND_LINKS")).split(","), *pip.get("find-links", "").split()]
    folders = list(filter(None, folders))
    bans = {
        "pip's no-index": pip.get("no-index", "").lower() in _TRUE,
        "UV_OFFLINE": _is_set("UV_OFFLINE"),
        "UV_NO_INDEX": _is_set("UV_NO_INDEX"),
        **{f"uv's {x}": any(table.get(x) for table in tables) for x in ("no-index", "offline")},
    }
    if ban := next(filter(bans.get, bans), None):
        return IndexSettings([], folders, ban)
    declared = [each for table in tables for each in table.get("index", ())]
    sources = (file.get("sources", {}).get("torch", []) for file in files)
    pins = {x.get("index") for each in sources for x in (each if type(each) is list else [each])}
    if pinned := [each["url"] for each in declared if each.get("name", "") in pins]:
        return IndexSettings([*map(PackageIndex, pinned)], folders)
    first = words("UV_INDEX", "UV_EXTRA_INDEX_URL")
    first += [x["url"] for x in declared if not (x.get("default") or x.get("explicit"))]
    first += [url for table in tables for url in table.get("extra-index-url", ())]
    defaults = words("PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL")
    defaults += [each["url"] for each in declared if each.get("default")]
    defaults += filter(None, (table.get("index-url") for table in (*tables, pip)))
    last = [*defaults, PYPI_SIMPLE_ENDPOINT][:1] + pip.get("extra-index-url", "").split()
    urls = dict.fromkeys(first + last)
    return IndexSettings([PackageIndex(url, url in first) for url in urls], folders)


def index_settings() -> IndexSettings:
    try:
        found = _settings(_pip_options(), list(_uv_files()))
        if all(type(x) is str for x in (*found.wheel_folders, *(x.url for x in found.indexes))):
            return found
    except (AttributeError, KeyError, TypeError):
        pass
    raise RegtoolError("uv's settings have a value of the wrong kind. Give --index-url.")
