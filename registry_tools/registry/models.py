"""What a valid registry looks like."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, RootModel, StringConstraints

from registry_tools.placeholders import squash

ID_PATTERN = re.compile(r"GB[0-9]{4}")

USER_ERROR = "USER_ERROR"

# The length is stated too because `$` accepts a trailing newline in some regex dialects.
GbId = Annotated[str, StringConstraints(pattern=f"^{ID_PATTERN.pattern}$", max_length=6)]
Context = Annotated[str, Field(description="Detail for developers, with {placeholders}.")]
Explanation = Annotated[str, Field(description="Why Dynamo stopped, with {placeholders}.")]


class Revision(BaseModel):
    """The text of a graph break at one point in its history."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    gb_type: str = Field(
        alias="Gb_type", min_length=1, description="The name from which torch finds the id."
    )
    context: Context = Field(alias="Context")
    explanation: Explanation = Field(alias="Explanation")
    hints: list[str] = Field(alias="Hints", description="What the user can do.")
    additional_info: list[str] = Field(alias="Additional_Info", default_factory=list)


History = Annotated[list[Revision], Field(min_length=1, description="Revisions, newest first.")]


class RegistryDocument(RootModel[dict[GbId, History]]):
    """torch/_dynamo/graph_break_registry.json: each id with its revisions."""

    model_config = ConfigDict(
        strict=True, defer_build=True, json_schema_extra={"additionalProperties": False}
    )


class Hint(BaseModel):
    """One hint, with the name of the shared list that it comes from, such as USER_ERROR."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    text: str
    hint_class: str | None


def classify_hints(texts: Iterable[str], classes: Mapping[str, Sequence[str]]) -> list[Hint]:
    """Give each hint its class, by the wording of one torch's `graph_break_hints.py`."""
    names = {squash(text): name for name, wordings in classes.items() for text in wordings}
    return [Hint(text=text, hint_class=names.get(squash(text))) for text in texts]


def parse_id(text: str) -> str | None:
    """`GB0170` from that, `gb170`, `170` or the URL of its page."""
    found = re.fullmatch(
        r"(?:\S*/(?=gb))?(?:gb-?)?([0-9]{1,4})(?:\.html?|\.md)?/?(?:[#?]\S*)?", text.strip().lower()
    )
    return f"GB{int(found[1]):04}" if found else None
