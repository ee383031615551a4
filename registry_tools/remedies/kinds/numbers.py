"""A number that changes between calls becomes a tensor, so that one graph serves all its values.

step(x, 1 / n)        ->    step(x, torch.as_tensor(1 / n, dtype=torch.float64))
self.beta = 0.1       ->    self.beta = torch.as_tensor(0.1, dtype=torch.float64)
"""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from registry_tools.remedies.model import ARGUMENT, Declined, Remedy
from registry_tools.remedies.situation import Situation
from registry_tools.triage.compiles import Trigger
from registry_tools.usercode.calling import argument_for, call_at
from registry_tools.usercode.editing import LAYOUT, Edit, Source, UnsafeError
from registry_tools.usercode.places import last_own
from registry_tools.usercode.tree import Tree, callee

_STORED = re.compile(r"(?:\.(\w+)|\['(\w+)'\])$")
_PROMOTION = (
    "a tensor promotes dtypes otherwise than a number, so results can differ in half precision, "
    "or beside a tensor of no dimensions"
)

_Changed = Iterator[tuple[Source, Edit]]


@dataclass
class Program:
    source: Callable[[Path], Source]
    """This gives a file as the plan has it."""
    own_files: list[Path]
    """These are the user's files that are known to lead to the function, and may be rewritten."""

    def nodes(self) -> Iterator[tuple[Source, ast.AST]]:
        sources = map(self.source, self.own_files)
        return ((source, node) for source in sources for node in ast.walk(source.tree.root))


def propose(situation: Situation) -> Iterator[Remedy | Declined]:
    for trigger, facts, aim in situation.costly_recompiles():
        program = Program(situation.source, situation.files_leading_to(trigger))
        # float64 promotes a float32 tensor of no dimensions, such as a loss.
        for name, precision, fact in (
            ("number-to-tensor", "float64", "number"),
            ("number-to-float32", "float32", "float"),
        ):
            remedy = Remedy(name, "rewrite", aim, subject=trigger.subject)
            try:
                if fact in facts and (found := rewrite(remedy, trigger, program, precision)).edits:
                    yield found
            except UnsafeError as error:
                yield Declined(remedy, str(error))


def rewrite(remedy: Remedy, trigger: Trigger, program: Program, precision: str) -> Remedy:
    """Return the remedy with edits: of the calls for an argument, else of all that sets it."""
    dtype, price = "", "The number is now a tensor on the CPU."
    if "changed:float" in trigger.facts:
        dtype, price = f", dtype=torch.{precision}", f"{price[:-1]}, of {precision}."
    if stored := _STORED.search(trigger.guard.source):
        name = stored[1] or stored[2]
        is_rate = stored[0] == "['lr']" and trigger.guard.source != "G['lr']"
        changed = _rates(program, dtype) if is_rate else _assignments(trigger, name, program, dtype)
        readers = f"all that reads `{name}` gets a tensor, and a checkpoint that holds it holds one"
        numbers = re.escape(name)
    else:
        changed = _arguments(trigger, program, dtype)
        readers = f"all that reads `{trigger.subject}` gets a tensor, as does a checkpoint of it"
        numbers = ARGUMENT
    edits: list[Edit] = []
    for source, edit in changed:
        if any(edit.collides_with(other) for other in edits):
            raise UnsafeError(LAYOUT)
        module = source.tree.root.body
        top = next((x for x in module if (x.end_lineno or 0) > edit.start), module[-1])
        edits += [edit, *source.importing_torch(top)]
    remedy = replace(remedy, price=price, changes=f"{_PROMOTION}; {readers}", numbers=numbers)
    return replace(remedy, edits=tuple(dict.fromkeys(edits)))


def _arguments(trigger: Trigger, program: Program, dtype: str) -> _Changed:
    place = trigger.history.function
    function = program.source(Path(place.path).resolve()).tree.function_starting(place.line)
    callers = filter(None, (last_own(x.callers) for x in trigger.history.compiles.values()))
    for path, line in dict.fromkeys((Path(x.path).resolve(), x.line) for x in callers):
        if path not in program.own_files:
            raise UnsafeError("it is called from a file outside the working directory")
        source = program.source(path)
        if not (call := call_at(source.tree, line, place.function)):
            raise UnsafeError(f"it is not clear which call of line {line} is the compiled one")
        found = argument_for(trigger.guard.source, function, call) if function else None
        if not found:
            raise UnsafeError(f"the number is no argument of its own in line {line}")
        yield source, _as_tensor(found, source, dtype)


def _rates(program: Program, dtype: str) -> _Changed:
    """Yield edits that give each group a tensor. With `lr=torch.tensor(...)` they would share."""
    for source, node in program.nodes():
        match node:
            case ast.Assign([ast.Name() | ast.Attribute() as made], call) if _is_optimizer(call):
                group = source.tree.fresh_name("group")
                code = (
                    f"{source.statement_code(node)}"
                    f"for {group} in {source.code(made)}.param_groups:\n"
                    f'    {group}["lr"] = torch.as_tensor({group}["lr"]{dtype})\n'
                )
                yield source, source.replace_statement(node, code)
            case ast.Assign([ast.Subscript(owner, ast.Constant("lr"))], value):
                loops = (x.iter for x in source.tree.around(node) if isinstance(x, ast.For))
                if any("param_groups" in ast.unparse(each) for each in (owner, *loops)):
                    yield source, _as_tensor(value, source, dtype)


def _is_optimizer(call: ast.expr) -> bool:
    return bool(re.search(r"(\boptim\.[A-Z]\w*|\b(SGD|Adam\w*|RMSprop|Adagrad))$", callee(call)))


def _assignments(trigger: Trigger, name: str, program: Program, dtype: str) -> _Changed:
    home = Path(trigger.history.function.path).resolve()
    holder = re.findall(r"\w+", trigger.subject)[-2:-1]
    owner = _owning_class(trigger, name, program)
    for source, node in program.nodes():
        match node:
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                pass
            case _:
                continue
        match target:
            case ast.Name(found) if found == name and trigger.guard.source == f"G['{name}']":
                is_meant = source.path == home and _is_global(target, source.tree)
            case ast.Attribute(ast.Name("self"), found) if found == name:
                is_meant = owner is not None and source.tree.class_around(node) is owner
            case ast.Attribute(of, found) | ast.Subscript(of, ast.Constant(found)) if found == name:
                is_meant = _is_holder(of, holder, owner.name if owner else None, node, source.tree)
            case _:
                continue
        if is_meant:
            yield source, _as_tensor(value, source, dtype)


def _is_global(name: ast.Name, tree: Tree) -> bool:
    scope = tree.scope(name)
    if scope is tree.root:
        return tree.class_around(name) is None
    return any(isinstance(x, ast.Global) and name.id in x.names for x in ast.walk(scope))


def _owning_class(trigger: Trigger, name: str, program: Program) -> ast.ClassDef | None:
    """Return the compiled method's own class, or else the only one that sets such an attribute."""
    if not trigger.guard.source.endswith(f".{name}"):
        return None
    if trigger.guard.source == f"self.{name}":
        tree = program.source(Path(trigger.history.function.path).resolve()).tree
        method = tree.function_starting(trigger.history.function.line)
        return tree.class_around(method) if method else None
    classes = {
        source.tree.class_around(node)
        for source, node in program.nodes()
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if ast.unparse(node) == f"self.{name}"
    }
    if len(classes) > 1:
        raise UnsafeError(f"several classes have a `{name}`, and it is not clear which one changes")
    return next(iter(classes), None)


def _is_holder(
    of: ast.expr, holder: list[str], owner: str | None, at: ast.stmt, tree: Tree
) -> bool:
    """Tell whether this is the object whose number changes, and decline if that is unclear."""
    code = ast.unparse(of)
    if re.findall(r"\w+", code)[-1:] == holder:
        return True
    classes = {each.name for each in ast.walk(tree.root) if isinstance(each, ast.ClassDef)}
    calls = (callee(node) for value in tree.values_of(code, at) for node in ast.walk(value))
    made_as = classes.intersection(calls)
    if not made_as or (owner in made_as and len(made_as) > 1):
        raise UnsafeError(f"it is not clear what `{code}` is in line {at.lineno}")
    return owner in made_as


def _as_tensor(value: ast.expr, source: Source, dtype: str) -> Edit:
    code = source.code(value)
    if re.search(r"\b(Parameter|Buffer|None)\b", code):
        raise UnsafeError(f"line {value.lineno} may give it a value that is no number")
    converted = f"torch.as_tensor({code}{dtype})"
    # What is only looked up may be a Parameter or None, which must stay as it is.
    if isinstance(value, ast.Name | ast.Attribute | ast.Subscript):
        converted += f" if isinstance({code}, (int, float)) else {code}"
    return source.replace_expression(value, converted)
