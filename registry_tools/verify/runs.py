"""What one run of a script showed its user."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from registry_tools.corpus.scripts import OUTCOME_WORDS, Outcome
from registry_tools.execution.jobs import Raised, Report
from registry_tools.messages.error_kinds import KIND_OF_ERROR
from registry_tools.messages.identify import Identifier, printed_type
from registry_tools.messages.model import Message, Record
from registry_tools.messages.parser import read_record, without_traces
from registry_tools.verify.behaviour import Behaviour
from registry_tools.verify.values import Summary, ValueKey


class Sighting(NamedTuple):
    """A break that the user saw."""

    gb_id: str | None
    gb_type: str
    message: Message
    record: Record


@dataclass
class Run:
    report: Report
    identifier: Identifier

    @property
    def error(self) -> Raised | None:
        return self.report.exceptions[-1] if self.report.exceptions else None

    @property
    def error_lines(self) -> list[int]:
        return [line for error in self.report.exceptions for line in error.lines]

    @property
    def behaviour(self) -> Behaviour:
        """Return the result and the output of a script that ran to its end."""
        found = (self.report.result or {}).items()
        values = {ValueKey("result", path): Summary(**value) for path, value in found}
        return Behaviour(values, texts=self.report.texts)

    @property
    def unreadable(self) -> str | None:
        """Return why some value cannot be compared, if one cannot: two such would look alike."""
        for key, value in self.behaviour.values.items():
            if value.kind == "unreadable":
                return f"{key} cannot be compared ({value.text})"
        return None

    @cached_property
    def _logged(self) -> list[Record]:
        return list(filter(None, map(read_record, self.report.logged)))

    @cached_property
    def _raised(self) -> list[Record]:
        # Text that the script raised by itself is no break, whatever it looks like.
        texts = (error.text for error in self.report.exceptions if error.from_torch)
        return list(filter(None, map(read_record, texts)))

    @cached_property
    def sightings(self) -> list[Sighting]:
        found = []
        for record in self._logged + self._raised:
            for message in record.messages:
                gb_id, gb_type = self.identifier.by_type(message)
                # A message that quotes another one loses its context to it.
                if message.explanation is not None and (gb_id or message.context is not None):
                    found.append(Sighting(gb_id, gb_type or printed_type(message), message, record))
        return found

    @property
    def ids(self) -> list[str]:
        return list(dict.fromkeys(each.gb_id for each in self.sightings if each.gb_id))

    @property
    def involves_operator(self) -> bool:
        """Return whether torch names a higher-order operator, such as torch.cond."""
        texts = [*self.report.logged, *(error.text for error in self.report.exceptions)]
        return any(re.search(r"(?i)higher.?order|flex_attention", text) for text in texts)

    def sighting(self, gb_id: str | None) -> Sighting | None:
        return next((each for each in self.sightings if each.gb_id == gb_id), None)

    @cached_property
    def outcome(self) -> Outcome:
        status = self.report.status
        if status == "crash" or status == "timeout":
            return status
        if error := self.error:
            kind = KIND_OF_ERROR.get(error.name) if error.module.startswith("torch.") else None
            # Dynamo raises a UserError for some breaks too, and scripts declare it as one.
            if kind and error.name != "UserError":
                return kind
            if error.module == "torch._dynamo.exc":
                return "break-raised"
            return "internal-error" if error.while_tracing else "user-error"
        warnings = filter(None, map(read_record, self.report.warned))
        if any(warning.kind == "recompile-limit" for warning in warnings):
            return "recompile-limit"
        if any(record.skipped_function for record in self._logged):
            return "break-skipped"
        if self.report.logged:
            return "break-resumed"
        return "compiled" if self.report.graphs else "not-compiled"

    def shown_text(self, gb_id: str | None) -> str:
        """Return what torch printed about that break or scenario, up to the stack trace."""
        errors = reversed(self.report.exceptions)
        raised = [f"{x.module}.{x.name}: {x.text}".removeprefix("builtins.") for x in errors]
        texts = [*self.report.logged, *raised, *reversed(self.report.warned)]
        if gb_id is None:
            return without_traces(next(iter(texts), ""))
        own = [
            (record, text)
            for text in texts
            if (record := read_record(text))
            if gb_id in (self.identifier.by_type(each).gb_id for each in record.messages)
        ]
        # The warning on the recompile limit names the guard, and comes before the break's message.
        warned = [text for record, text in own if record.kind == "recompile-limit"]
        explained = [text for record, text in own if record.messages[0].explanation is not None]
        shown = [*warned[-1:], *explained[:1]] or [text for _, text in own[:1]]
        return "\n\n".join(map(without_traces, shown))

    def describe(self) -> str:
        """Return what the script did, as the rest of a sentence that starts with "It"."""
        if self.report.detail:
            return self.report.detail
        words = OUTCOME_WORDS[self.outcome]
        names = dict.fromkeys(
            f"{each.gb_id or 'no id'} ({each.gb_type})" for each in self.sightings
        )
        shown = f", showing {', '.join(names)}" if names else ""
        error = f": {self.error.summary}" if self.error and self.outcome != "break-raised" else ""
        return words + shown + error
