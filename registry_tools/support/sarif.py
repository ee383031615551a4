"""SARIF 2.1.0, for code scanning."""

import re
from pathlib import Path
from urllib.parse import quote

from registry_tools import __version__
from registry_tools.support.cache import digest
from registry_tools.support.files import to_json
from registry_tools.support.located import Located, LocatedReport, Location, RuleText

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
# GitHub rejects a whole file in which one result has no location.
_NOWHERE = Location("no-file", 1)


def _braces_doubled(text: str) -> str:
    """Return the text with its braces doubled, since a single one would start a placeholder."""
    return text.replace("{", "{{").replace("}", "}}")


def _text(text: str) -> str:
    """Return the text escaped for SARIF, which would read square brackets as a link."""
    return _braces_doubled(re.sub(r"[\[\]]", r"\\\g<0>", text))


def _location(place: Location) -> dict[str, object]:
    path = Path(place.path)
    uri = path.as_uri() if path.is_absolute() else quote(place.path, errors="surrogateescape")
    return {
        "physicalLocation": {
            "artifactLocation": {"uri": uri},
            "region": {"startLine": place.line or 1},
        }
    }


def _result(finding: Located) -> dict[str, object]:
    text = ": ".join(filter(None, [finding.subject_id, finding.message]))
    related = list(enumerate(finding.related, 1))
    # GitHub shows a related place only where the message links to it.
    links = (f"[{_text(place.label or 'related')}]({number})" for number, place in related)
    fingerprint = finding.fingerprint or digest(finding.rule, text, finding.path or "")[:16]
    own = [Location(finding.path, finding.line)] if finding.path else []
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": "\n".join([_text(text), *links])},
        "locations": [_location([*own, *finding.related, _NOWHERE][0])],
        "relatedLocations": [
            {"id": number, "message": {"text": _text(place.label)}, **_location(place)}
            for number, place in related
        ],
        "partialFingerprints": {"regtool/v1": fingerprint},
    }


def _rule(rule: RuleText) -> dict[str, object]:
    opening = " ".join(rule.manual.split("\n\n")[:2])
    return {
        "id": rule.name,
        "shortDescription": {"text": _text(rule.summary)},
        "fullDescription": {"text": _text(" ".join(opening.split()))},
        "help": {"text": _text(rule.manual), "markdown": _braces_doubled(rule.manual)},
        "defaultConfiguration": {"level": rule.severity},
    }


def render(report: LocatedReport) -> str:
    remarks = [{"level": "note", "message": {"text": _text(remark)}} for remark in report.remarks]
    driver = {"name": "regtool", "version": __version__, "rules": list(map(_rule, report.rules))}
    run = {
        "tool": {"driver": driver},
        "invocations": [
            {"executionSuccessful": report.is_complete, "toolExecutionNotifications": remarks}
        ],
        "results": [_result(finding) for finding in report.findings],
    }
    return to_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})
