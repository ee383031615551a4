"""One JSON object a line, as lintrunner expects of an adapter."""

import json
import os
from contextlib import suppress

from registry_tools.lint.findings import Finding
from registry_tools.lint.linting import LintOutcome
from registry_tools.support.terminal import printable

CODE = "GB_REGISTRY"


def _message(
    severity: str, name: str, description: str, path: str | None = None, line: int | None = None
) -> dict[str, object]:
    return {
        "code": CODE,
        "severity": severity,
        "name": name,
        # lintrunner starts regtool at the top of the checkout, and reads paths from where it is.
        "path": path and os.path.abspath(path),
        "line": line,
        "char": None,
        "description": printable(description),
        "original": None,
        "replacement": None,
    }


def _described(finding: Finding) -> str:
    return " ".join(filter(None, [finding.gb_id, finding.located().with_places()]))


def tell_terminal(notices: list[str]) -> None:
    """Write to the terminal itself: lintrunner fails on any message, and drops standard error."""
    if notices:
        name = "CONOUT$" if os.name == "nt" else "/dev/tty"
        with suppress(OSError), open(os.open(name, os.O_WRONLY), "w", errors="replace") as terminal:
            terminal.write("".join(f"\n{CODE}: {printable(each)}\n" for each in notices))


def render(outcome: LintOutcome, unchecked: str | None, *, strict: bool) -> str:
    """Return the messages for lintrunner.

    Any message fails its run, so a warning is sent only if it can be fixed, or under `--strict`.
    A file may have one replacement, so all that is fixed in it is one message.
    """
    findings, repair, registry = outcome.report.findings, outcome.repair, outcome.registry
    assert repair
    failing = ("error", "warning") if strict else ("error",)
    # `lintrunner -a` applies a replacement without a word, and undoing a removal needs one.
    mended_quietly = [
        x for x in findings if x.fixable and repair.actions and x.violation.repair != "restore"
    ]
    messages = [
        _message(each.severity, each.rule, _described(each), each.path, each.line)
        for each in findings
        if each.severity in failing and each not in mended_quietly
    ]
    fixed = sorted((each for each in findings if each.fixable), key=lambda each: each.severity)
    fixed = [each for each in fixed if not each.violation.mends]
    for path, (before, after) in () if outcome.is_written else repair.sources.items():
        mended = [each for at, each in repair.mended if at == path]
        told = [f"{each.rule}: {_described(each)}" for each in mended]
        severity = "error" if any(each.severity == "error" for each in mended) else "warning"
        patch = {
            "original": before.decode(errors="replace"),
            "replacement": after.decode(errors="replace"),
        }
        messages.append(_message(severity, mended[0].rule, "\n".join(told), str(path)) | patch)
    if repair.text != registry.text and not outcome.is_written:
        told = [f"{each.rule}: {_described(each)}" for each in fixed] + repair.actions
        worst = (fixed[0].severity, fixed[0].rule) if fixed else ("warning", "text-drift")
        patch = {"original": registry.text, "replacement": repair.text}
        messages.append(_message(*worst, "\n".join(told), str(registry.path)) | patch)
    messages += [_message("warning", "stale-test", each) for each in repair.stale_tests]
    if unchecked:
        messages.append(_message("error", "not-checked", unchecked))
    return "".join(json.dumps(message) + "\n" for message in messages)
