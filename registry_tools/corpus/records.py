"""Recorded results: what each script did on one release. Facts only, and no text of torch's."""

import json
from pathlib import Path
from typing import Literal

from packaging.version import Version
from pydantic import BaseModel, Field, field_validator

from registry_tools.corpus.scripts import Outcome
from registry_tools.files import read_model, write_atomically

Effect = Literal["works", "moves", "no-effect"]

_FOLDER = "records"


class SettingRecord(BaseModel):
    setting: str
    effect: Effect
    instead_of: str | None = None


class ScriptRecord(BaseModel):
    hash: str = Field(description="The start of the SHA-256 of the script's text.")
    outcome: Outcome
    ids: list[str] = []
    compiles: int | None = Field(default=None, description="For scenarios.")
    reproduced: bool = False
    eager: Literal["runs", "fails"] | None = None
    verified_fix: str | None = Field(default=None, description="The hash of the fix.")
    settings: list[SettingRecord] = []


class ReleaseRecord(BaseModel):
    """A file that `regtool corpus record` writes."""

    version: Literal[1]
    release: str
    python: str
    live: list[str]
    scripts: dict[str, ScriptRecord]

    @field_validator("release")
    @classmethod
    def _is_a_version(cls, release: str) -> str:
        Version(release)
        return release


def read_records(corpus_root: Path) -> list[ReleaseRecord]:
    """Oldest release first."""
    remedy = "Record that release again with `regtool corpus record`."
    paths = (corpus_root / _FOLDER).glob("[!.]*.json")
    records = (read_model(path, ReleaseRecord, remedy) for path in paths)
    return sorted(records, key=lambda record: Version(record.release))


def write_record(corpus_root: Path, record: ReleaseRecord) -> Path:
    """One line for each script, so that a new recording shows in a diff as what changed."""
    head = json.dumps(record.model_dump(exclude={"scripts"}))[:-1]
    rows = (
        f"  {json.dumps(name)}: {json.dumps(script.model_dump(exclude_defaults=True))}"
        for name, script in sorted(record.scripts.items())
    )
    path = corpus_root / _FOLDER / f"{record.release}.json"
    write_atomically(path, (head + ', "scripts": {\n' + ",\n".join(rows) + "\n}}\n").encode())
    return path
