"""Exceptions: forms that are listed for their own words, and offered to no others."""

from collections.abc import Mapping

from sublex.learners.lexicon import Entry, Learned, Outcome, Trained
from sublex.phonology.inventory import Word

LISTED = "listed as an exception"


class ListedForms:
    def __init__(self, model: Learned) -> None:
        self._attributes = model.attributes
        read = model.transcription.read
        bases = {row.base for row in model.training if row.home == LISTED}
        pairs: dict[tuple[str, ...], list[Trained]] = {}
        for row in model.training:
            if row.base in bases and row.weight:
                pairs.setdefault(self._word(read(row.base), row.columns), []).append(row)
        # For each word that has any, its listed forms, with their shares of its pairs.
        self._forms: dict[tuple[str, ...], list[Outcome]] = {}
        for word, rows in pairs.items():
            total = sum(row.weight or 0 for row in rows)
            self._forms[word] = [
                Outcome(read(row.derivative), (row.weight or 0) / total, LISTED)
                for row in rows
                if row.home == LISTED
            ]

    def _word(self, base: Word, columns: Mapping[str, str]) -> tuple[str, ...]:
        return (base, *(columns[name] for name in self._attributes))

    def added_to(self, outcomes: list[Outcome], wug: Entry) -> list[Outcome]:
        """The grammar's outcomes share out whatever the wug's listed forms leave."""
        listed = self._forms.get(self._word(wug.base, wug.columns))
        if not listed:
            return outcomes
        left = 1 - sum(outcome.probability for outcome in listed)
        if left <= 1e-9:
            return listed
        return listed + [o._replace(probability=o.probability * left) for o in outcomes]
