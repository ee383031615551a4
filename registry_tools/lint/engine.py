"""Choosing rules, and running those that can run."""

from collections.abc import Iterable

import registry_tools.lint.rules  # noqa: F401
from registry_tools.cache import digest
from registry_tools.errors import RegtoolError
from registry_tools.inputs import Inputs
from registry_tools.lint.findings import Finding, LintReport, Problem, Related, Skipped
from registry_tools.lint.rule import RULES, Need, Rule
from registry_tools.terminal import plural

STRUCTURE_RULES = ("invalid-json", "duplicate-id", "invalid-entry")


def all_rules() -> list[Rule]:
    return list(RULES.values())


def find_rule(name: str) -> Rule:
    if name not in RULES:
        import difflib

        guess = "".join(
            f" Did you mean {close}?" for close in difflib.get_close_matches(name, RULES, 1)
        )
        raise RegtoolError(f"There is no rule {name!r}.{guess} `regtool rules` lists them.")
    return RULES[name]


def choose_rules(select: str | None, ignore: str | None) -> list[Rule]:
    def named(names: str | None) -> set[Rule]:
        return {find_rule(name) for name in (names or "").replace(",", " ").split()}

    chosen = (named(select) or set(all_rules())) - named(ignore)
    return [each for each in all_rules() if each in chosen]


def _why_not(need: Need, inputs: Inputs) -> str | None:
    match need:
        case "entries" if not inputs.registry.parsed:
            return "the registry cannot be read"
        case "source" if not inputs.has_source:
            return "no torch source was found; name one with --torch"
        case "all-source" if inputs.facts.unparsable:
            return "a source file does not parse"
        case "earlier" if inputs.options.against is None:
            return "no earlier registry was named with --against"
        case "torch" if inputs.options.static:
            return "--static leaves out the rules that run torch"
        case "torch" if not inputs.can_run:
            return "no torch to run was found; install one, or name its interpreter with --python"
    return None


def run_rules(rules: Iterable[Rule], inputs: Inputs) -> LintReport:
    findings, skipped, checked = [], [], []
    for each in rules:
        if reason := next(filter(None, (_why_not(need, inputs) for need in each.needs)), None):
            skipped.append(Skipped(rule=each.name, reason=reason))
        else:
            checked.append(each)
            findings += [_finding(each, problem) for problem in each.check(inputs)]
    ran_scripts = any("torch" in each.needs for each in checked)
    return LintReport(
        findings=findings,
        skipped=skipped,
        checked=[each.name for each in checked],
        notices=_runtime_notices(inputs) if ran_scripts else [],
    )


def _runtime_notices(inputs: Inputs) -> list[str]:
    left_out = sum(bool(result.skipped) for result in inputs.results)
    ran = f"Ran {plural(len(inputs.results) - left_out, 'script')} on {inputs.pool.torch.label}"
    ran += f", Python {inputs.pool.interpreter.python_version}"
    ran += f"; {left_out} need another release, Python, package or device." if left_out else "."
    return [ran, inputs.mismatch] if inputs.has_source and inputs.mismatch else [ran]


def _finding(source: Rule, problem: Problem) -> Finding:
    return Finding.model_construct(
        rule=source.name,
        severity=problem.severity or source.severity,
        gb_id=problem.gb_id,
        message=problem.message,
        path=problem.at.path,
        line=problem.at.line,
        related=[Related.model_construct(**place._asdict()) for place in problem.related],
        fingerprint=digest(source.name, problem.gb_id or "", problem.subject or problem.message)[
            :16
        ],
        fixable=problem.repair is not None,
        repair=problem.repair,
    )
