"""The findings on a table of paradigms, in brief and as a report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from sublex.report.figures import Drawing
from sublex.report.page import Section, illustration
from sublex.report.paradigms.figures import class_tree, heat_map
from sublex.report.paradigms.systems import COARSE, FINE, STEM, VARYING, SystemTables
from sublex.report.table import Cell, Table

MOST_SHOWN = 4  # systems, the largest, that get figures and a place in the terminal
BRIEF_ROWS, BRIEF_COLUMNS = 8, 9
_GAPS = (
    "The evidence names the lexeme's known forms that counted most, and the lexeme whose pattern "
    "was followed. What the probabilities leave over is the chance of some other form."
)
_SYSTEM = (
    "Entropy and accuracy come from attested forms alone; classes include the filled ones. In an "
    f"exponent, {STEM} is the stem and {VARYING} is material that varies. "
    "Principal parts settle a lexeme if its fine class is the "
    "commonest one with its exponents in those cells."
)
_SUSPECTS = (
    "Each form was hidden and predicted from the rest. These are typing errors, true irregulars, "
    "or the neighbours of one."
)
_QUESTIONS = "For each incomplete lexeme, the cell whose form should put the most guesses right."
Drawings = dict[str, Drawing]


@dataclass(frozen=True)
class Findings:
    filled: Table
    systems: Sequence[SystemTables]
    suspects: Table
    questions: Table

    def tables(self) -> dict[str, Table]:
        tables = {"filled": self.filled, "suspects": self.suspects, "questions": self.questions}
        for system in self.systems:
            tables |= {self._named(name, system): table for name, table in system.all().items()}
        return tables

    def figures(self) -> Drawings:
        figures: Drawings = {}
        for system in self.systems[:MOST_SHOWN]:
            figures |= {self._named(name, system): draw for name, draw in _drawings(system).items()}
        return figures

    def summary(self) -> list[Section]:
        sections = [Section("Gaps", tables=[_brief(self.filled, 4)])]
        for system in self.systems[:MOST_SHOWN]:
            tables = (
                _one_of_each_size(system.principal_parts),
                system.coarse_classes,
                system.related_cells,
            )
            finding = f"{self._title(system)}: {system.finding()}"
            sections.append(Section("", finding=finding, tables=[*map(_brief, tables)]))
        checks = [_brief(self.suspects, 6), _brief(self.questions, 4)]
        return [*sections, Section("Checks", tables=checks)]

    def sections(self) -> list[Section]:
        sections = [Section("Gaps", _GAPS, [self.filled])]
        for number, system in enumerate(self.systems):
            drawings = _drawings(system) if number < MOST_SHOWN else {}
            drawings.pop("accuracy", None)  # only exported
            section = Section(
                self._title(system),
                _SYSTEM,
                tables=[
                    system.bases,
                    system.principal_parts,
                    system.related_cells,
                    replace(system.coarse_classes, lists=COARSE),
                    replace(system.fine_classes, lists=FINE),
                    system.attested_paradigms(),
                ],
                figures=[illustration(draw) for draw in drawings.values()],
                finding=system.finding(),
            )
            sections.append(section)
        sections.append(Section("Suspect forms", _SUSPECTS, [self.suspects]))
        sections.append(Section("What to ask next", _QUESTIONS, [self.questions]))
        return [section for section in sections if any(section.tables)]

    def _named(self, name: str, system: SystemTables) -> str:
        return f"{name}-{self.systems.index(system) + 1}" if len(self.systems) > 1 else name

    def _title(self, system: SystemTables) -> str:
        if len(self.systems) == 1:
            return "The system"
        return f"System {self.systems.index(system) + 1} ({system.description.name or 'others'})"


def _drawings(system: SystemTables) -> Drawings:
    measured = system.description.predictability
    drawings: Drawings = {}
    if system.bases.rows:
        drawings["entropy"] = partial(heat_map, measured)
        drawings["accuracy"] = partial(heat_map, measured, of_accuracy=True)
    if len(system.fine_classes) > 1:
        drawings["tree"] = partial(class_tree, system)
    return drawings


def _brief(table: Table, columns: int = BRIEF_COLUMNS) -> Table:
    """Its first rows and columns. The title says what is left out."""
    title = table.title
    if len(table) > BRIEF_ROWS:
        title += f" ({BRIEF_ROWS} of {len(table):,} rows)"
    if len(table.header) > BRIEF_COLUMNS:
        title += " (--out gives the other cells)"
    rows = [row[:columns] for row in table.rows[:BRIEF_ROWS]]
    return Table(title, table.header[:columns], rows)


def _one_of_each_size(parts: Table) -> Table:
    firsts: dict[Cell, list[Cell]] = {}
    for size, *rest in parts.rows:
        firsts.setdefault(size, [size, *rest])
    return replace(parts, rows=list(firsts.values()))
