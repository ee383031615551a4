"""SARIF 2.1.0, for code scanning."""

from pathlib import Path
from urllib.parse import quote

from registry_tools import __version__
from registry_tools.files import to_json
from registry_tools.formats.located import Located, LocatedReport, Location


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
    text = f"{finding.gb_id}: {finding.message}" if finding.gb_id else finding.message
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        # Square brackets would be read as a link.
        "message": {"text": text.replace("[", "\\[").replace("]", "\\]")},
        "locations": [_location(Location(finding.path, finding.line))] if finding.path else [],
        "relatedLocations": [
            {"id": index, "message": {"text": place.label}, **_location(place)}
            for index, place in enumerate(finding.related)
        ],
        "partialFingerprints": {"regtool/v1": finding.fingerprint},
    }


def render(report: LocatedReport) -> str:
    rules = [
        {
            "id": rule.name,
            "shortDescription": {"text": rule.summary},
            "help": {"text": rule.manual, "markdown": rule.manual},
            "defaultConfiguration": {"level": rule.severity},
        }
        for rule in report.rules
    ]
    remarks = [{"level": "note", "message": {"text": remark}} for remark in report.remarks]
    run = {
        "tool": {"driver": {"name": "regtool", "version": __version__, "rules": rules}},
        "invocations": [
            {"executionSuccessful": report.is_complete, "toolExecutionNotifications": remarks}
        ],
        "results": [_result(each) for each in report.findings],
    }
    return to_json({"version": "2.1.0", "runs": [run]})
