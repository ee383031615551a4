"""One call as it is written, for the checks and the mends that look at its source."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from registry_tools.callsites.expressions import last_name
from registry_tools.callsites.flow import blocks, names_in, written_names
from registry_tools.callsites.model import CallSite
from registry_tools.callsites.module import Import, Module, Place, parameters
from registry_tools.callsites.signatures import Arguments, suggestion

HINTS_MODULE = "graph_break_hints"


@dataclass
class WrittenCall:
    """A call of an entry point, with the source around it."""

    module: Module
    place: Place
    call: ast.Call
    fields: Arguments
    faults: list[str]
    """What would crash torch, or garble the message."""
    lacks_cause: bool = False
    """Whether it could be given a `from_exc`, and is not."""
    sites: list[CallSite] = field(default_factory=list)
    repeated_hints: list[str] = field(default_factory=list)

    @cached_property
    def variables(self) -> list[ast.expr]:
        """Return the parts of the arguments that cannot be read without following variables."""
        own = [] if isinstance(self.fields["gb_type"], ast.Constant) else [self.fields["gb_type"]]
        return own + [node for each in self.fields.values() for node in _variable_parts(each)]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Return the nodes of the arguments and of their variables' values. A string is one."""
        found: list[ast.AST] = [*self.fields.values()]
        found += self.module.sources(self.place, self.variables) if found else []
        for node in found:
            if not isinstance(node, ast.Constant | ast.JoinedStr | ast.Name):
                found += ast.iter_child_nodes(node)
        return [node for node in found if hasattr(node, "lineno")]

    @cached_property
    def _text(self) -> str:
        return "\n".join(text for site in self.sites for text in site.texts)

    @cached_property
    def literals(self) -> list[ast.Constant | ast.JoinedStr]:
        found = (node for node in self.nodes if isinstance(node, ast.Constant | ast.JoinedStr))
        return [node for node in dict.fromkeys(found) if _is_part(node, self._text)]

    @cached_property
    def lists(self) -> list[ast.List | ast.Tuple]:
        hints = "\n".join(hint.text for site in self.sites for hint in site.hints)
        found = (node for node in self.nodes if isinstance(node, ast.List | ast.Tuple))
        return [x for x in dict.fromkeys(found) if all(_is_part(item, hints) for item in x.elts)]

    @property
    def handler(self) -> ast.ExceptHandler | None:
        """Return the innermost `except` that the call stands in."""
        line = self.place.statement.lineno
        for node in reversed(self.place.around):
            if isinstance(node, ast.FunctionDef):
                break
            handlers: list[ast.ExceptHandler] = getattr(node, "handlers", [])
            for handler in handlers:
                if handler.lineno <= line <= (handler.end_lineno or 0):
                    return handler
        return None

    @property
    def catches_all(self) -> bool:
        if (handler := self.handler) is None:
            return False
        caught = getattr(handler.type, "elts", [handler.type])
        return any(not x or last_name(x) in ("Exception", "BaseException") for x in caught)

    def is_variable(self, name: str) -> bool:
        functions, module = self.place.functions, self.module
        if any(isinstance(node, ast.Attribute) and node.attr == "format" for node in self.nodes):
            return False
        places = [] if functions else module.mentions(name)
        scopes = [*functions[:1], *(place.statement for place in places)]
        return (
            any(name in parameters(function) for function in functions)
            or any(name in names_in(scope) for scope in scopes)
            or bool(module.sources(self.place, [ast.Name(name)]))
        )

    def has_value(self, name: str, line: int) -> bool:
        """Return whether every way to that line sets the name, as far as the blocks show."""
        if any(name in parameters(function) for function in self.place.functions):
            return True
        for outer in (self.module.tree, *self.place.around):
            if isinstance(outer, ast.For | ast.With) and name in written_names(outer)[0]:
                return True
            for block in blocks(outer) if not isinstance(outer, ast.ClassDef) else ():
                if block[0].lineno <= line <= (block[-1].end_lineno or 0):
                    earlier = (x for x in block if (x.end_lineno or 0) < line and not blocks(x))
                    if any(name in written_names(each)[0] for each in earlier):
                        return True
        return bool(self.handler and self.handler.name == name)

    @property
    def own_import(self) -> Import | None:
        """Return the import of the function that is called."""
        return self.module.import_of(self.place, ast.unparse(self.call.func).partition(".")[0])

    @property
    def lacks_hints_import(self) -> bool:
        """Return whether the call names the shared hints, and imports its callee but not them."""
        return (
            any(isinstance(node, ast.Name) and node.id == HINTS_MODULE for node in self.nodes)
            and not self.module.import_of(self.place, HINTS_MODULE)
            and bool(self.own_import)
            and not self.module.sources(self.place, [ast.Name(HINTS_MODULE)])
        )

    def undefined_hints(self) -> Iterator[str]:
        """Yield a message for each shared list of hints that it names, and that does not exist."""
        defined = self.module.definitions.hint_names
        for node in self.nodes if defined else ():
            if (
                isinstance(node, ast.Attribute)
                and node.attr not in defined
                and self._is_hints_module(last_name(node.value))
            ):
                yield f"{HINTS_MODULE}.py defines no `{node.attr}`.{suggestion(node.attr, defined)}"

    def _is_hints_module(self, name: str | None) -> bool:
        if name in (HINTS_MODULE, None):
            return name == HINTS_MODULE
        imported = self.module.import_of(self.place, name)
        names = imported.names if imported else []
        return any(x.asname == name and x.name.endswith(HINTS_MODULE) for x in names)


def _is_part(node: ast.expr, text: str) -> bool:
    """Return whether a literal is in the text. A variable may hold strings that never get there."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    constants = (part.value for part in parts if isinstance(part, ast.Constant))
    return all(isinstance(each, str) and each.strip() in text for each in constants)


def _variable_parts(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Constant() | ast.JoinedStr() | ast.Starred(ast.Attribute()):
            return []
        case ast.Call(ast.Name("str"), [ast.Attribute() | ast.Name("self")]):
            return []
        case ast.List(items):
            return [part for item in items for part in _variable_parts(item)]
    return [node]
