"""`regtool schema`."""

import json
import sys
from pathlib import Path

import click

from registry_tools.cli.options import PATH, say
from registry_tools.support.files import read_text
from registry_tools.support.writing import write_atomically


def _is_current(path: Path, text: str) -> bool:
    try:
        return path.is_file() and json.loads(read_text(path)) == json.loads(text)
    except (ValueError, RecursionError):
        return False


@click.command("schema")
@click.option("--out", type=PATH, default="schema", show_default=True, metavar="DIR")
@click.option("--check", is_flag=True, help="Write nothing, and fail where a file is out of date.")
def command(out: Path, check: bool) -> None:
    """Write the JSON Schemas of the registry and of regtool's own files and reports."""
    from registry_tools.cli.schemas import schema_files

    files = {out / name: text for name, text in schema_files().items()}
    stale = [path for path, text in files.items() if not _is_current(path, text)]
    for path in stale:
        if not check:
            write_atomically(path, files[path].encode())
        say(f"{path} is out of date. Run `regtool schema`." if check else f"Wrote {path}.")
    sys.exit(1 if check and stale else 0)
