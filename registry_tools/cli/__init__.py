"""The command line. Each command is imported only when it is asked for."""

import atexit
import gc
import importlib
import io
import signal
import sys
from pathlib import Path
from typing import Any

import click

from registry_tools import __version__
from registry_tools.support.errors import RegtoolError
from registry_tools.support.signals import handling
from registry_tools.support.terminal import printable

_COMMANDS = (
    "explain",
    "triage",
    "run",
    "fix",
    "lint",
    "validate",
    "rules",
    "diff",
    "corpus",
    "docs",
    "survey",
    "schema",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # Looking for cycles among the imports, as they load and at exit, slows a quick run.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        try:
            return super().invoke(ctx)
        except RegtoolError as error:
            message, status = str(error), error.exit_status
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            message, status = f"{error}. Check that path and its permissions.", 2
        except KeyboardInterrupt:
            ctx.exit(128 + signal.SIGINT)
        click.echo(f"regtool: {printable(message)}", err=True)
        ctx.exit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="regtool")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Understand torch.compile's graph breaks, and keep their registry true.

    Hit a graph break? Use run, fix, triage or explain. Working on Dynamo? Use lint.
    """
    from registry_tools.support.settings import load_settings

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Ending by an exception lets the workers be stopped and temporary files be removed.
    ctx.with_resource(handling(("SIGTERM", "SIGHUP"), lambda number: sys.exit(128 + number)))
    settings = load_settings(Path.cwd())
    if ctx.invoked_subcommand in ("run", "triage"):
        # These are meant for lint's findings, and not for a program's breaks.
        for name in ("baseline", "strict", "exit_zero"):
            settings.pop(name, None)
    nested = dict.fromkeys(
        ("coverage", "run", "new", "record", "build", "generate", "serve", "export"), settings
    )
    ctx.default_map = dict.fromkeys(_COMMANDS, settings | nested)
