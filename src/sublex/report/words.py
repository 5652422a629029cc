"""A list of words, each with its likeliest forms and its tableau."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from sublex.learners.tableau import Tableau
from sublex.report.table import MOST_CELLS
from sublex.report.tableaux import OVERT, without_unviolated

MOST_FORMS = 4
LEAST_SHARE = 0.005  # of a form that is listed after the likeliest
MOST_PRINTED_TABLEAUX = 200
CELLS_IN_NOTES = 60  # about the room that a tableau's notes take


class ListedForm(NamedTuple):
    form: str
    probability: float | None  # none if the grammar does not decide
    observed: float | None = None

    @property
    def share(self) -> float:
        return max(self.probability or 0, self.observed or 0)


class ListedWord(NamedTuple):
    input: str
    attributes: str
    forms: Sequence[ListedForm]
    undecided: str = ""


@dataclass(frozen=True)
class WordList:
    """Its tableaux are made only as they are needed."""

    name: str  # of its sheet in a workbook
    key: str  # how to read the tableaux
    total: int
    all_tableaux: Callable[[], Iterable[Tableau]]
    predicted: Sequence[ListedWord] | None = None  # if not, the tableaux tell

    def tableaux(self) -> Iterator[Tableau]:
        """As many as a page or a worksheet has room for."""
        cells = 0
        for tableau in self.all_tableaux():
            yield tableau
            columns = len(tableau.constraints) + len(tableau.scores)
            cells += (len(tableau.candidates) + 1) * columns + CELLS_IN_NOTES
            if cells > MOST_CELLS:
                return

    def compact_tableaux(self) -> Iterator[Tableau]:
        return map(without_unviolated, self.tableaux())

    def cut_notes(self, shown: int) -> list[str]:
        """What to say if only so many tableaux are shown."""
        if shown >= self.total:
            return []
        return [f"Only the first {shown:,} of the {self.total:,} words have their tableaux here."]


def likeliest_forms(forms: Iterable[ListedForm]) -> list[ListedForm]:
    """Of forms in order: the first, and the next few if they are predicted or observed enough."""
    best = list(islice(forms, MOST_FORMS))
    return best[:1] + [form for form in best[1:] if form.share >= LEAST_SHARE]


def listed_word(tableau: Tableau) -> ListedWord:
    """Parses count towards their overt form, since that is what was observed."""
    forms, observed = tableau.candidates, {}
    if tableau.observed is not None:
        forms = tableau.descriptions.get(OVERT, forms)
        observed = dict(zip(forms, tableau.observed, strict=True))
    predicted: dict[str, float] = {}
    if not tableau.undecided:
        for form, probability in zip(forms, tableau.probabilities, strict=True):
            predicted[form] = predicted.get(form, 0) + probability
    listed = [
        ListedForm(form, predicted.get(form), observed.get(form)) for form in predicted | observed
    ]
    listed.sort(key=lambda form: -form.share)
    return ListedWord(tableau.input, tableau.attributes, likeliest_forms(listed), tableau.undecided)
