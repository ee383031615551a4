"""`exemptions.toml`: why no script can reach an entry."""

from pathlib import Path
from typing import Literal

from packaging.specifiers import SpecifierSet
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from registry_tools.corpus.scripts import holds_for
from registry_tools.registry.models import ID_PATTERN
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_toml
from registry_tools.support.stored import first_fault

Kind = Literal[
    "unreachable", "swallowed", "needs-device", "needs-python", "needs-package", "not-found"
]


class Exemption(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, str_strip_whitespace=True)

    kind: Kind = "unreachable"
    reason: str = Field(min_length=1)
    torch: str = ""
    """The releases for which it holds, where that is not all."""

    @field_validator("torch")
    @classmethod
    def _is_a_range(cls, text: str) -> str:
        SpecifierSet(text)
        return text

    def applies_to(self, release: str | None) -> bool:
        return any(holds_for(release, SpecifierSet(self.torch)))

    def must_hold_on(self, release: str | None) -> bool:
        return all(holds_for(release, SpecifierSet(self.torch)))


def read_exemptions(path: Path) -> dict[str, Exemption]:
    if not path.is_file():
        return {}
    exemptions = {}
    for key, value in read_toml(path).items():
        if not ID_PATTERN.fullmatch(key.upper()):
            raise RegtoolError(f"{path}: {key!r} is not an id. Write GB and four digits.")
        try:
            fields = {"reason": value} if isinstance(value, str) else value
            exemptions[key.upper()] = Exemption.model_validate(fields)
        except ValidationError as error:
            raise RegtoolError(
                f"{path}: {key}: {first_fault(error)}. Give a reason, or a kind and a reason."
            ) from error
    return exemptions
