"""`regtool rules`."""

import click

from registry_tools.cli.options import format_option
from registry_tools.lint.engine import all_rules, find_rule
from registry_tools.lint.manual import RuleList, rules_manual
from registry_tools.support.files import to_json


@click.command("rules")
@click.argument("name", required=False)
@format_option("markdown")
def command(name: str | None, output_format: str) -> None:
    """List the lint rules, or show one."""
    rules = [find_rule(name)] if name else all_rules()
    if output_format == "json":
        click.echo(to_json(RuleList.model_validate({"rules": rules}).model_dump()), nl=False)
    elif output_format == "markdown":
        click.echo(rules_manual(rules), nl=False)
    elif name:
        click.echo(f"{name} ({rules[0].severity})\n\n{rules[0].manual}")
    else:
        for rule in rules:
            click.echo(f"{rule.name:<20} {rule.severity:<8} {rule.summary}")
