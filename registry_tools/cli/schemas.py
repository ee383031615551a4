"""The JSON Schemas of every file and report, made from the models."""

from pydantic import TypeAdapter

from registry_tools.catalogue.summary import AllBreaks, Explained
from registry_tools.corpus.samples import SweepFile
from registry_tools.corpus.survey import SurveyResults
from registry_tools.lint.baseline import Baseline
from registry_tools.lint.findings import LintReport
from registry_tools.lint.manual import RuleList
from registry_tools.registry.diff import RegistryDiff
from registry_tools.registry.schema import RegistryDocument
from registry_tools.remedies.report import FixReport
from registry_tools.support.files import to_json
from registry_tools.triage.budget import Budget
from registry_tools.triage.report import TriageReport
from registry_tools.verify.corpus_report import RunSummary
from registry_tools.verify.coverage import Coverage
from registry_tools.verify.results import EnvironmentResults
from registry_tools.verify.sweep_report import SweepReport

_FILES: dict[str, type] = {
    "registry": RegistryDocument,
    "baseline": Baseline,
    "budget": Budget,
    "record": EnvironmentResults,
    "sweep": SweepFile,
    "survey": SurveyResults,
}
_REPORTS: dict[str, type] = {
    "lint": LintReport,
    "rules": RuleList,
    "coverage": Coverage,
    "corpus-run": RunSummary,
    "corpus-sweep": SweepReport,
    "diff": RegistryDiff,
    "explain": Explained,
    "breaks": AllBreaks,
    "triage": TriageReport,
    "fix": FixReport,
}
_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def schema_files() -> dict[str, str]:
    """Return the text of each schema, by its file's name."""
    return {
        f"{name}.schema.json": to_json(
            _DIALECT
            | TypeAdapter(model).json_schema(
                mode="validation" if name in _FILES else "serialization"
            )
        )
        for name, model in (_FILES | _REPORTS).items()
    }
