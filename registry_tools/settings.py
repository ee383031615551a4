"""`[tool.regtool]` in the nearest `pyproject.toml`."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from registry_tools.errors import RegtoolError
from registry_tools.files import first_fault, read_bytes, read_toml

_ALWAYS_PATHS = ("registry", "corpus", "baseline")
# These also take a release number, a command name or a git revision.
_SOMETIMES_PATHS = ("torch", "python", "against")


class Settings(BaseModel):
    """Defaults for the options of the same names."""

    model_config = ConfigDict(
        extra="forbid",
        strict=True,
        defer_build=True,
        alias_generator=lambda name: name.replace("_", "-"),
    )

    torch: str | None = None
    python: str | None = None
    registry: str | None = None
    corpus: str | None = None
    extra_corpus: list[str] | str | None = None
    against: str | None = None
    baseline: str | None = None
    index_url: str | None = None
    select: list[str] | str | None = None
    ignore: list[str] | str | None = None
    static: bool | None = None
    strict: bool | None = None
    exit_zero: bool | None = None
    no_cache: bool | None = None
    jobs: int | None = Field(default=None, ge=1)
    timeout: float | None = Field(default=None, gt=0)


def load_settings(start: Path) -> dict[str, object]:
    """The settings that are set, with paths made relative to the file that holds them."""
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


def _validated(table: object, path: Path) -> dict[str, object]:
    try:
        values = Settings.model_validate(table).model_dump(exclude_none=True)
    except ValidationError as error:
        known = ", ".join(str(field.alias) for field in Settings.model_fields.values())
        raise RegtoolError(
            f"[tool.regtool] in {path}: {first_fault(error)}. The settings are: {known}."
        ) from error
    for name, value in values.items():
        if name in _ALWAYS_PATHS or (name in _SOMETIMES_PATHS and (path.parent / value).exists()):
            values[name] = str(path.parent / value)
        elif name == "extra_corpus":
            values[name] = [
                path.parent / each for each in ([value] if isinstance(value, str) else value)
            ]
        elif name in ("select", "ignore") and isinstance(value, str):
            values[name] = [value]
    return values
