"""What a valid registry looks like, and what is wrong with an entry that is not."""

from typing import Annotated

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    RootModel,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import ErrorDetails

from registry_tools.registry.models import ID_PATTERN

# The length is stated too because `$` accepts a trailing newline in some regex dialects.
GbId = Annotated[str, StringConstraints(pattern=f"^{ID_PATTERN.pattern}$", max_length=6)]
Context = Annotated[str, Field(description="Detail for developers, with {placeholders}.")]
Explanation = Annotated[str, Field(description="Why Dynamo stopped, with {placeholders}.")]


class StoredRevision(BaseModel):
    """The text of a graph break at one point in its history."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    gb_type: str = Field(
        alias="Gb_type", min_length=1, description="The name from which torch finds the id."
    )
    context: Context = Field(alias="Context")
    explanation: Explanation = Field(alias="Explanation")
    hints: list[str] = Field(alias="Hints", description="What the user can do.")
    additional_info: list[str] = Field(alias="Additional_Info", default_factory=list)


History = Annotated[
    list[StoredRevision], Field(min_length=1, description="Revisions, newest first.")
]


class RegistryDocument(RootModel[dict[GbId, History]]):
    """torch/_dynamo/graph_break_registry.json: each id with its revisions."""

    model_config = ConfigDict(
        strict=True, defer_build=True, json_schema_extra={"additionalProperties": False}
    )


_HISTORY = TypeAdapter[list[StoredRevision]](History)


def faults_in(entry: object) -> list[tuple[tuple[str | int, ...], str]]:
    """Return what is wrong with an entry, each fault with the path that leads to it."""
    try:
        _HISTORY.validate_python(entry, strict=True)
    except ValidationError as error:
        return [(fault["loc"], _describe(fault)) for fault in error.errors(include_url=False)]
    return []


def _describe(fault: ErrorDetails) -> str:
    if not fault["loc"]:
        empty = fault["type"] == "too_short"
        return "The entry has no revisions." if empty else "An entry must be a list of revisions."
    index, *inner = fault["loc"]
    revision = f"Revision {int(index) + 1}"
    if not inner:
        return f"{revision} must be an object."
    name = str(inner[0]) + "".join(f"[{step}]" for step in inner[1:])
    if fault["type"] == "missing":
        return f"{revision} lacks the field {name}."
    if fault["type"] == "extra_forbidden":
        known = ", ".join(str(each.alias) for each in StoredRevision.model_fields.values())
        return f"{revision} has the unknown field {name}. The fields are {known}."
    return f"{revision}, field {name}: {fault['msg']}."
