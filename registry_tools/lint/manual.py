"""The rules, described from their docstrings."""

from itertools import groupby

from pydantic import BaseModel

from registry_tools.lint.rule import Rule
from registry_tools.support.located import Severity

_GROUP_TITLES = {
    "registry": "The registry file",
    "source": "Against torch's source",
    "wording": "Slips in a call's text",
    "history": "Against an earlier registry",
    "runtime": "Against running reproducers",
    "blame": "Whose fault a break is",
    "hints": "Whether hints are true",
    "samples": "Against the recorded sweep",
}


class RuleDescription(BaseModel, from_attributes=True):
    name: str
    severity: Severity
    group: str
    summary: str
    manual: str


class RuleList(BaseModel):
    """The output of `regtool rules --format json`."""

    version: int = 1
    rules: list[RuleDescription]


def rules_manual(rules: list[Rule]) -> str:
    parts = [
        "<!-- Written by `regtool rules --format markdown`. Edit the rules' docstrings. -->",
        "# Lint rules",
        "An error fails the run, a warning fails it under `--strict`, and a note never does.",
    ]
    for group, members in groupby(rules, key=lambda rule: rule.group):
        parts.append(f"## {_GROUP_TITLES[group]}")
        for rule in members:
            parts += [f"### {rule.name}", f"**{rule.severity.capitalize()}.** {rule.manual}"]
    return "\n\n".join(parts) + "\n"
