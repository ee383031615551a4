"""What a survey of real models saw, and the cause of each site. Facts only, and no foreign text."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from registry_tools.corpus.scripts import Outcome
from registry_tools.support.stored import read_model

SURVEY = "survey/results.json"
LABELS = "survey/causes.json"

_NAMED = 4


class SurveyRun(BaseModel):
    outcome: Outcome
    sites: list[str] = Field(description="Each as `GB0170 package/file.py:12`.")


class SurveyResults(BaseModel):
    """The file that `regtool survey` writes."""

    version: Literal[1]
    python: str
    packages: dict[str, str] = Field(description="The version of each, and of torch.")
    runs: dict[str, SurveyRun] = Field(description="By `PACKAGE MODEL MODE`.")


class Labels(BaseModel):
    version: Literal[1]
    sites: dict[str, list[str]] = Field(
        description="The reproducers whose fix suits the site. The first shows its cause."
    )


class Model(NamedTuple):
    package: str
    name: str

    def __str__(self) -> str:
        return f"{self.name} ({self.package})"


def model_of(run: str) -> Model:
    """Return the model of a run's name. An architecture counts once, whatever its task and mode."""
    package, name, *_ = *run.split(), "", ""
    return Model(package, name.partition("/")[0])


class Prevalence(NamedTuple):
    """How many of the survey's models meet each break."""

    total: int
    models: dict[str, list[Model]]
    """The models that meet each id, and each cause. A cause goes by the name of its reproducer."""

    def count(self, key: str | None) -> int:
        return len(self.models.get(key or "", ()))


def read_survey(path: Path) -> SurveyResults:
    return read_model(path, SurveyResults, "Delete it, and run `regtool survey` again.")


def read_labels(path: Path) -> Labels:
    return read_model(path, Labels, "Correct it.")


def read_prevalence(corpus_roots: Sequence[Path]) -> Prevalence:
    root = next((each for each in reversed(corpus_roots) if (each / SURVEY).is_file()), None)
    if root is None:
        return Prevalence(0, {})
    runs = read_survey(root / SURVEY).runs
    labels = read_labels(root / LABELS).sites if (root / LABELS).is_file() else {}
    models: dict[str, dict[Model, None]] = {}
    for name, run in runs.items():
        for site in run.sites:
            for key in (site.partition(" ")[0], *labels.get(site, [])[:1]):
                models.setdefault(key, {})[model_of(name)] = None
    return Prevalence(
        len({*map(model_of, runs)}), {key: list(each) for key, each in models.items()}
    )


def seen_words(models: Sequence[Model], total: int) -> str:
    """Return a sentence that counts the models, and names a few from different packages."""
    packages = Counter(model.package for model in models).most_common()
    firsts = [next(each for each in models if each.package == name) for name, _ in packages]
    names = ", ".join(map(str, list(dict.fromkeys([*firsts, *models]))[:_NAMED]))
    opening = ", such as" if len(models) > _NAMED else ":"
    return f"Seen in {len(models)} of {total} models{opening} {names}."
