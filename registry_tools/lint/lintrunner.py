"""One JSON object a line, as lintrunner expects of an adapter."""

import json

from registry_tools.files import short_path
from registry_tools.lint.findings import Finding
from registry_tools.lint.linting import LintOutcome
from registry_tools.terminal import printable

CODE = "GB_REGISTRY"


def _message(finding: Finding) -> dict[str, object]:
    return {
        "code": CODE,
        "severity": finding.severity,
        "name": finding.rule,
        "path": finding.path,
        "line": finding.line,
        "char": None,
        "description": printable(
            " ".join(filter(None, [finding.gb_id, finding.located().with_places()]))
        ),
        "original": None,
        "replacement": None,
    }


def render(outcome: LintOutcome, unchecked: str | None, *, strict: bool) -> str:
    """Any message fails a lintrunner run, so a warning is sent only if it can be fixed, or under
    `--strict`. A file may have one replacement, so all that can be fixed is one message."""
    report, repair, path = outcome.report, outcome.repair, short_path(outcome.registry.path)
    assert repair
    fixed = [each for each in report.findings if each.fixable and repair.actions]
    failing = ("error", "warning") if strict else ("error",)
    messages = [
        _message(each)
        for each in report.findings
        if each.severity in failing and not (each.fixable and repair.actions)
    ]
    if fixed:
        worst = min(fixed, key=lambda each: each.severity != "error")
        patch = {
            "path": path,
            "line": None,
            "description": "\n".join(
                f"{each.rule}: {_message(each)['description']}" for each in fixed
            ),
            "original": outcome.registry.text,
            "replacement": repair.text,
        }
        messages.append(_message(worst) | patch)
    if unchecked:
        empty = dict.fromkeys(("path", "line", "char", "original", "replacement"))
        told = {"code": CODE, "severity": "error", "name": "not-checked", "description": unchecked}
        messages.append(empty | told)
    return "".join(json.dumps(message) + "\n" for message in messages)
