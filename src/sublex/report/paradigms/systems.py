"""The tables that describe one inflectional system."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from sublex.errors import counted
from sublex.learners.paradigms.classes import Exponent, FineClass
from sublex.learners.paradigms.description import Description
from sublex.learners.paradigms.lexemes import Lexeme, ParadigmLexicon
from sublex.report.paradigms.gaps import Wording
from sublex.report.table import Cell, Table, distinct_names, groups_by_value

COARSE, FINE = "coarse class", "fine class"
MOST_EXAMPLES = 3
MOST_ALTERNATIVES = 3  # cells that would do as one principal part
MOST_PRINTED = 8  # classes
USUAL = 0.85  # the share of a coarse class that its exponents must cover
STEM, VARYING, NO_FORM = "~", "…", "—"
_LEXEME_HEADER = ("lexeme", "coarse_class", "fine_class")


class SystemTables:
    def __init__(self, description: Description, paradigms: ParadigmLexicon) -> None:
        self.description, self._paradigms = description, paradigms
        self._predictability, self._fine = description.predictability, description.classes.fine

    def all(self) -> dict[str, Table]:
        """By the name of their file."""
        return {
            "predictability": self._pairs(),
            "bases": self.bases,
            "principal-parts": self.principal_parts,
            "related-cells": self.related_cells,
            "coarse-classes": self.coarse_classes,
            "fine-classes": self.fine_classes,
            "lexemes": self._lexeme_table(),
        }

    def finding(self) -> str:
        coarse = len(self.coarse_classes)
        noun = "classes" if coarse > 1 else "class"
        classes = f"{len(self._fine):,} fine and {coarse:,} coarse {noun}"
        text = f"{counted(len(self.description.lexemes), 'lexeme')} in {classes}."
        if self.bases.rows:
            best = self.bases[0]
            share = f"{best['accuracy']:.1%} of the other forms"
            text += f" The best single base is {best['cell']}, which predicts {share}."
        if self.description.undescribed:
            text += f" Its {self.description.undescribed:,} least attested cells are left out here."
        return text

    def _pairs(self) -> Table:
        measured = self._predictability
        rows: list[list[Cell]] = []
        for source, target in np.argwhere(~np.isnan(measured.entropy)).tolist():
            figures = (measured.entropy[source, target], measured.accuracy[source, target])
            cells = measured.cells[source], measured.cells[target]
            lexemes = int(measured.lexemes[source, target])
            rows.append([*cells, *(round(float(figure), 4) for figure in figures), lexemes])
        return Table("Predictability", ["from", "to", "entropy", "accuracy", "lexemes"], rows)

    @cached_property
    def bases(self) -> Table:
        rows = [
            (cell, round(accuracy, 4), round(entropy, 4))
            for cell, accuracy, entropy in self._predictability.bases()
        ]
        return Table("Each cell as the base of the others", ["cell", "accuracy", "entropy"], rows)

    @cached_property
    def principal_parts(self) -> Table:
        rows = [
            (len(parts), " & ".join(map(self._alternatives, parts)), round(share, 4))
            for parts, share in self.description.principal_parts
        ]
        return Table("Principal parts", ["size", "cells", "share_settled"], rows)

    def _alternatives(self, cells: list[int]) -> str:
        names = [self.description.cells[cell] for cell in cells[:MOST_ALTERNATIVES]]
        if len(cells) > MOST_ALTERNATIVES:
            names.append("…")
        return f"({' or '.join(names)})" if len(names) > 1 else names[0]

    @cached_property
    def related_cells(self) -> Table:
        measured = self._predictability
        alike = measured.groups(measured.alike)
        predictable = measured.groups((measured.entropy == 0) & (measured.accuracy == 1))
        rows = [("always alike", " = ".join(group)) for group in alike]
        rows += [("predict each other", " ↔ ".join(g)) for g in predictable if g not in alike]
        return Table("Cells that go together", ["relation", "cells"], rows)

    @cached_property
    def names(self) -> list[str]:
        """Of the fine classes: 2.1 is the largest in the second coarse class."""
        counts: dict[int, int] = {}
        names = []
        for fine_class in self._fine:
            counts[fine_class.coarse] = counts.get(fine_class.coarse, 0) + 1
            names.append(f"{fine_class.coarse + 1}.{counts[fine_class.coarse]}")
        return names

    @cached_property
    def fine_classes(self) -> Table:
        order = sorted(range(len(self._fine)), key=lambda number: self._fine[number].coarse)
        rows = [self._row(self.names[number], [self._fine[number]]) for number in order]
        return Table("Fine classes", self._header, rows)

    @cached_property
    def coarse_classes(self) -> Table:
        members: dict[int, list[FineClass]] = {}
        for fine_class in self._fine:
            members.setdefault(fine_class.coarse, []).append(fine_class)
        rows = [self._row(str(coarse + 1), members[coarse]) for coarse in sorted(members)]
        return Table("Coarse classes", self._header, rows)

    @property
    def classes_in_columns(self) -> Table:
        """The largest coarse classes, as a grammar would print them."""
        classes = self.coarse_classes.head(MOST_PRINTED)
        header, sizes, examples, *rows = zip(*classes.with_header(), strict=True)
        first_examples = [str(names).partition(", ")[0] for names in examples]
        notes = []
        if len(classes) < len(self.coarse_classes):
            notes = [f"The largest {len(classes)} of {len(self.coarse_classes):,} classes."]
        return Table(
            classes.title, header, [[*map(str, sizes)], first_examples, *rows], notes=notes
        )

    @property
    def _header(self) -> list[str]:
        return distinct_names(["class", "size", "examples"], self.description.cells)

    def _row(self, name: str, classes: list[FineClass]) -> list[Cell]:
        size = sum(len(fine_class.members) for fine_class in classes)
        # One example of each fine class comes before a second of any.
        members: list[int] = []
        for place in range(MOST_EXAMPLES):
            members += [fine.members[place] for fine in classes if place < len(fine.members)]
        examples = ", ".join(map(self.example, members[:MOST_EXAMPLES]))
        cells = range(len(self.description.cells))
        return [name, size, examples, *(self._usual(classes, cell) for cell in cells)]

    def _usual(self, classes: list[FineClass], cell: int) -> str:
        """The one or two exponents that most lexemes have, or else the edges that most share."""
        counts: Counter[Exponent] = Counter()
        for fine_class in classes:
            counts[fine_class.exponents[cell]] += len(fine_class.members)
        if len(counts) > 1:
            del counts[()]
        for commonest in map(counts.most_common, (1, 2)):
            if sum(count for _, count in commonest) >= USUAL * counts.total():
                return " / ".join(self._written(exponent) or NO_FORM for exponent, _ in commonest)
        head = _usual_start([(first, count) for (first, *_), count in counts.items()])
        tail = _usual_start([(last[::-1], count) for (*_, last), count in counts.items()])
        return self._written((head, tail[::-1])).replace(STEM, STEM + VARYING)

    def _written(self, exponent: Exponent) -> str:
        shown = [part for i, part in enumerate(exponent) if part or i in (0, len(exponent) - 1)]
        return STEM.join(map(self._paradigms.transcription.show, shown))

    def example(self, member: int) -> str:
        """The lexeme's name, or one of its forms if that is a mere number or code."""
        lexeme = self._lexeme(member)
        forms = [lexeme.forms[cell][0] for cell in self.description.cells if cell in lexeme.forms]
        is_code = bool(forms) and re.fullmatch(r"\w?\d+", lexeme.name)
        return self._paradigms.transcription.write(forms[:1])[0] if is_code else lexeme.name

    def _lexeme(self, member: int) -> Lexeme:
        return self._paradigms.lexemes[self.description.lexemes[member]]

    def _lexeme_table(self) -> Table:
        rows = [
            (self._lexeme(member).name, coarse, fine)
            for member, coarse, fine in self._memberships()
        ]
        return Table("Lexemes", _LEXEME_HEADER, sorted(rows))

    def attested_paradigms(self) -> Table:
        """For looking up a lexeme by any of its forms, and for listing a class."""
        wording, cells = Wording(self._paradigms), self.description.cells
        rows = []
        for member, coarse, fine in self._memberships():
            lexeme = self._lexeme(member)
            forms = [
                wording.attested(lexeme, cell) if cell in lexeme.forms else "" for cell in cells
            ]
            rows.append((lexeme.name, coarse, fine, *forms))
        groups = []
        for kind, classes in ((COARSE, self.coarse_classes), (FINE, self.fine_classes)):
            names = [str(name) for name, *_ in classes.rows]
            groups += groups_by_value(kind, _LEXEME_HEADER.index(kind.replace(" ", "_")), names)
        header = distinct_names(_LEXEME_HEADER, cells)
        return Table("Lexemes, with their attested forms", header, sorted(rows), groups=groups)

    def _memberships(self) -> Iterator[tuple[int, str, str]]:
        """Each lexeme, with the names of its coarse and its fine class."""
        for name, fine_class in zip(self.names, self._fine, strict=True):
            for member in fine_class.members:
                yield member, str(fine_class.coarse + 1), name


def _usual_start(counted_texts: list[tuple[str, int]]) -> str:
    """The longest that most of them have."""
    starts: Counter[str] = Counter()
    for text, count in counted_texts:
        starts.update({text[:size]: count for size in range(len(text) + 1)})
    return max((start for start in starts if starts[start] >= USUAL * starts[""]), key=len)
