"""What a report says: a headline, notices and sections. The terminal and the page both show it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sublex.report.figures import Drawing, inline
from sublex.report.glossary import terms_in
from sublex.report.rendering import render
from sublex.report.table import Table
from sublex.report.words import WordList


class Reason(NamedTuple):
    """A constraint or a partner that draws words to a process, or keeps them from it."""

    condition: str  # in plain words, if there are any
    constraint: str
    weight: float
    support: str = ""
    examples: Sequence[str] = ()

    @property
    def effect(self) -> str:
        return "likelier" if self.weight < 0 else "less likely"

    @property
    def strength(self) -> float:
        return abs(self.weight)


class ProcessCard(NamedTuple):
    name: str
    kind: str  # "process", or "sublexicon" if it is a whole operation
    step: str
    size: float
    size_in_words: str
    examples: Sequence[tuple[str, str]]
    alignment: Sequence[tuple[str, str]]  # the first example, segment over segment
    reasons: Sequence[Reason]


class PlotPoint(NamedTuple):
    label: str
    x: float  # from 0 at the left of the plot's area to 1 at its right
    y: float  # from 0 at the bottom


class Illustration(NamedTuple):
    svg: str
    points: Sequence[PlotPoint] = ()  # that a reader can ask about


@dataclass
class Section:
    title: str
    text: str = ""
    tables: Sequence[Table] = ()
    figures: Sequence[Callable[[], Illustration]] = ()  # drawn only for the page
    finding: str = ""  # the section's result in one line
    processes: Sequence[ProcessCard] = ()
    words: WordList | None = None

    def wording(self) -> Iterator[str]:
        """Its prose and its headings, where a reader meets the terms."""
        yield from (self.title, self.text, self.finding)
        for table in filter(None, self.tables):
            yield from (table.title, *table.header)
        if self.words:
            yield self.words.key
        if any(card.reasons for card in self.processes):
            yield "strength constraint"


@dataclass
class Page:
    title: str
    headline: str
    notices: Sequence[str]
    sections: Sequence[Section]
    read: Sequence[str] = ()  # how each input was read
    terms: Mapping[str, str] = field(default_factory=dict)  # that it might use, with their meanings

    def glossary(self) -> dict[str, str]:
        wording = [self.headline, *self.notices]
        for section in self.sections:
            wording += section.wording()
        return terms_in("\n".join(wording), self.terms)

    def html(self) -> str:
        """One file that works offline."""
        return render("report.html", prefix="", glossary=self.glossary(), **vars(self))

    def fragment(self, prefix: str = "") -> str:
        """For another page, where `showResults` brings it to life. Its ids get the prefix."""
        return render("results.html", prefix=prefix, glossary=self.glossary(), **vars(self))


def illustration(draw: Drawing) -> Callable[[], Illustration]:
    return lambda: Illustration(inline(draw()))
