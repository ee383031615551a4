"""What a worker is asked to do, and what it answers."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from registry_tools.torches.config import Setting, Variable

# `eager` runs under force_eager, `uncompiled` with only the script's own `torch.compile` turned
# off, and `fix` without `fullgraph=True`.
ScriptMode = Literal["compiled", "eager", "uncompiled", "fix"]
# The first lines of torch's functions, by their file below `torch/`.
Executed = dict[str, list[int]]
Variables = tuple[tuple[str, str], ...]


class DrillPlan(BaseModel):
    """How to run a script again and again on other data. In the mode `fix` it is inlined."""

    model_config = ConfigDict(frozen=True)

    counterpart: str
    """The code that it is to be compared with. Only data that both make is varied."""
    changed_lines: tuple[int, ...] = ()
    """The tests of these lines are watched."""
    other_data: tuple[tuple[str, str], ...] = ()
    only: tuple[str, ...] | None = None
    """The variations that the counterpart played."""
    backend: str | None = None
    """This backend replaces the script's own."""


class Job(BaseModel):
    model_config = ConfigDict(frozen=True)

    mode: ScriptMode | Literal["names", "warm-up"]
    """`names` looks up the names in `text`, and `warm-up` tells what the worker executed."""
    text: str
    file_name: str = ""
    arguments: tuple[str, ...] = ()
    device: str | None = None
    """The accelerator that it may use. With none, every GPU is hidden from it."""
    slow: bool = False
    hidden_packages: tuple[str, ...] = ()
    prelude: tuple[str, ...] = ()
    """Statements that run before the script."""
    environment: Variables = ()
    drill: DrillPlan | None = None

    @property
    def at_import(self) -> Variables:
        """Return the variables that need a parent of their own: torch reads them on import."""
        if not self.hidden_packages:
            return self.environment
        return (*self.environment, ("REGTOOL_HIDDEN", " ".join(self.hidden_packages)))

    def with_setting(self, setting: Setting) -> "Job":
        if isinstance(setting, Variable):
            return self.model_copy(update={"environment": (*self.environment, tuple(setting))})
        return self.model_copy(update={"prelude": (*self.prelude, *setting.statements())})


class Raised(BaseModel):
    module: str
    name: str
    text: str
    lines: list[int]
    """The lines of the script's functions in its traceback."""
    from_torch: bool
    while_tracing: bool
    through_dynamo: bool

    @property
    def summary(self) -> str:
        first_line = self.text.strip().partition("\n")[0]
        return f"{self.name}: {first_line}" if first_line else self.name


class Report(BaseModel):
    status: Literal["finished", "no-device", "crash", "timeout"]
    detail: str = ""
    logged: list[str] = []
    warned: list[str] = []
    exceptions: list[Raised] = []
    """The chain that ended the script, the cause first."""
    graphs: int = 0
    compiles: int = 0
    recompile_reasons: list[str] = []
    result: dict[str, dict[str, Any]] | None = None
    """The script's `result` is held as `inprocess.drills.values.outline` gives it."""
    texts: dict[str, str] = {}
    """What the script wrote, by stream."""
    variations: dict[str, dict[str, Any]] = {}
    """What `inprocess.drills.drill` wrote down, by name."""
    data: list[str] = []
    """The code of the data that a drill varied."""
    operands: list[str] = []
    """The drill watched these operands of the scripts' tests."""
    names: dict[str, str | None] = {}
    executed: Executed | None = None
