"""Searching and proving in turn, until the best plan is one that holds."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from registry_tools.remedies.outcome import Outcome
from registry_tools.remedies.proving import Objection, Proof, Prover
from registry_tools.remedies.search import Search


@dataclass
class Chooser:
    search: Search
    prover: Prover
    _accused: dict[Hashable, list[Hashable]] = field(default_factory=dict)
    """The remedies that were rejected for each objection, in turn."""

    def choose(self) -> tuple[Outcome, Proof]:
        """The proof has no objection, but those that `--unsafe-fixes` accepts."""
        while (best := self.search.best()).plan.remedies:
            proof = self.prover.prove(best)
            objections = [
                x for x in proof.objections if not (self.search.unsafe and x.fault.is_unsafe)
            ]
            if not objections:
                return best, proof
            # One without evidence may well come from a remedy that another points to.
            self._accuse([each for each in objections if each.has_evidence] or objections[:1])
        return best, Proof()

    def _accuse(self, objections: list[Objection]) -> None:
        convicted: set[Hashable] = set()
        # What is wrong comes first, so that its remedy is not offered as merely unsafe.
        for identity, fault, suspects, _ in sorted(objections, key=lambda x: x.fault.is_unsafe):
            accused = self._accused.setdefault(identity, [])
            fresh = [each for each in suspects if each.key not in accused]
            suspect = (fresh or suspects)[0]
            if suspect.key in convicted:
                continue
            if fresh and accused and accused[-1] not in convicted:
                self.search.rejected.pop(accused[-1], None)  # it shows without that one too
            accused.append(suspect.key)
            convicted.add(suspect.key)
            self.search.reject(suspect, fault)
