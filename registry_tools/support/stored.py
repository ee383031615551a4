"""The JSON files that regtool writes, and opens again in later releases."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_text

Model = TypeVar("Model")


def read_model(
    path: Path, model: type[Model], remedy: str, *, newest: int = 1, text: str | None = None
) -> Model:
    """Read a JSON file that regtool wrote earlier. `newest` is the last version of its format."""
    try:
        return TypeAdapter(model).validate_json(text or read_text(path))
    except ValidationError as error:
        fault = error.errors()[0]
        version = fault["input"] if fault["loc"] == ("version",) else None
        if isinstance(version, int) and version > newest:
            raise RegtoolError(f"{path} is in a newer format. Upgrade regtool.") from error
        raise RegtoolError(f"Cannot use {path}: {first_fault(error)}. {remedy}") from error


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"]))
    return f"{place}: {fault['msg']}" if place else fault["msg"]


def json_in_rows(head: Mapping[str, object], key: str, rows: Mapping[str, object]) -> bytes:
    """Return JSON with one line for each row, so that diffs are small and branches can merge."""
    lines = (f"  {json.dumps(name)}: {json.dumps(row)}" for name, row in sorted(rows.items()))
    opening = json.dumps(head, indent=0).removesuffix("\n}")
    return (f'{opening},\n"{key}": {{\n' + ",\n".join(lines) + "\n}}\n").encode()
