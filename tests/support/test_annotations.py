"""What is written for a CI service."""

import json

from registry_tools.support import sarif
from registry_tools.support.located import Located, LocatedReport, Location
from registry_tools.support.terminal import printable


def test_every_sarif_result_has_a_location():
    library = Location("somelib/model.py", 7, "Happens at")
    findings = [Located("a", "warning", "", None, None, related=x) for x in ([library], [])]
    (run,) = json.loads(sarif.render(LocatedReport(findings, [])))["runs"]
    places = [each["locations"][0]["physicalLocation"] for each in run["results"]]
    assert [each["artifactLocation"]["uri"] for each in places] == ["somelib/model.py", "no-file"]


def test_no_text_is_a_command_to_a_ci_log():
    assert printable("a::b\n  ::error::x ##[error]") == "a::b\n  \\x3a:error::x \\x23#[error]"
