"""Running `regtool fix` on train.py, and asking what it would try without running anything."""

import json
from pathlib import Path

import torch

from registry_tools.callsites.hint_names import ConfigModules
from registry_tools.execution.ending import Ending
from registry_tools.remedies.model import Plan
from registry_tools.remedies.proposals import proposals
from registry_tools.remedies.situation import Situation
from registry_tools.remedies.trials import Trial
from registry_tools.triage.report import TriageReport
from registry_tools.usercode.files import Originals
from tests.helpers import COMMAND, regtool

ENDED_WELL = Ending(0, False, "", [], "")


def fix(*options):
    done = regtool("fix", "--format", "json", *options, *COMMAND)
    assert done.exit_code == 0, done.output
    assert "several times" in done.stderr
    return json.loads(done.stdout)


def given_trial(behaviour=None, breaks=(), ending=ENDED_WELL, **more):
    report = TriageReport(breaks=[], other=[])
    return Trial(report, list(breaks), [], ending, behaviour, [], Path(), plan=Plan(), **more)


def proposed(trial):
    """Return what `fix` would try, or decline, after such a run of train.py."""
    config, scripts = ConfigModules(Path(torch.__file__).parent), [Path("train.py").resolve()]
    situation = Situation(trial, trial, config, None, Originals(), scripts)
    return list(proposals(situation, unsafe=False, writes=False))
