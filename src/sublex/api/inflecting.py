"""`paradigms`: filling the gaps of whole paradigms, and describing them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import chain
from typing import Any

from sublex.api.arguments import follows, given_options, given_sources, sort_options
from sublex.api.provenance import provenance, without_folders
from sublex.api.saving import Predictions, SavableResult
from sublex.errors import InputError, Progress, counted, listing, quiet
from sublex.formats.layout import Layout
from sublex.formats.output import Files, tsv
from sublex.formats.paradigms.assembly import ParadigmTable
from sublex.formats.paradigms.completed import completed_rows, marked
from sublex.formats.paradigms.reading import read_newcomers, read_paradigms, with_package_files
from sublex.formats.source import Source
from sublex.learners.paradigms.description import describe
from sublex.learners.paradigms.filling import Filling, ParadigmModel, learn_paradigms
from sublex.learners.paradigms.lexemes import Lexeme
from sublex.learners.paradigms.suspects import find_suspects
from sublex.options.lexicons import PARADIGMS
from sublex.report import glossary
from sublex.report.figures import Drawing
from sublex.report.page import Section
from sublex.report.paradigms.gaps import FILLED, Wording
from sublex.report.paradigms.sections import Findings
from sublex.report.paradigms.systems import SystemTables
from sublex.report.table import Cell, Table

COMPLETED = ("completed.tsv", "completed-fill.tsv")  # the two tables in their own layout


class Paradigms(SavableResult):
    """A model of whole paradigms. What is not asked for is not worked out."""

    learned: ParadigmModel
    methods = ("sublexical", "predictability", "principal parts")
    terms = glossary.PARADIGMS

    def __init__(
        self,
        learned: ParadigmModel,
        provenance: dict[str, Any],
        sources: dict[str, Source],
        tables: Sequence[ParadigmTable] = (),
    ) -> None:
        self.learned, self.provenance, self.sources = learned, provenance, sources
        self._tables, self._wording = tables, Wording(learned.paradigms)
        self.title = provenance["inputs"]["table"]["name"]
        self.origin = (
            f"A model of {counted(len(learned.paradigms.lexemes), 'lexeme')} and "
            f"{counted(len(learned.paradigms.cells), 'cell')} in {self.title}."
        )
        self.read = [table.statement for table in tables] or [self.origin]
        self.notices = list(learned.notices)

    @property
    def headline(self) -> str:  # type: ignore[override]
        lexemes = self.learned.paradigms.lexemes
        forms = counted(sum(len(lexeme.forms) for lexeme in lexemes), "form")
        known = f"{forms} of {counted(len(lexemes), 'lexeme')}"
        if not self.filled.rows:
            return f"{known}, with no gaps."
        chances = [row["probability"] for row in self.filled if row["form"]]
        return (
            f"Filled {len(chances):,} of {counted(len(self.filled), 'gap')} from {known}. "
            f"About {sum(chances) / max(1, len(chances)):.0%} of them should be right."
        )

    def predict(self, table: Any, **options: Any) -> Predictions:
        """Fill the gaps of new lexemes."""
        reading = self.learned.settings["reading"]
        named = {role: reading[role] for role in ("lexeme", "cell", "form") if role in reading}
        layout = _layout(named | given_options(options))
        read = read_newcomers(Source.of(table, "table"), self.learned.paradigms, layout)
        lexemes = list(read.lexemes.values())
        rows = list(self._rows(read, lexemes, self.learned.fill(lexemes)))
        notices = [*read.notices, *_unfilled(rows)]
        return Predictions("Filled gaps", FILLED, rows, notices, [read.statement], keys=2)

    @cached_property
    def filled(self) -> Table:
        """One row for each gap."""
        rows = chain.from_iterable(self._by_table) if self._tables else self._rows_of_model()
        return Table("Filled gaps", FILLED, list(rows), keys=2)

    @cached_property
    def suspects(self) -> Table:
        """The attested forms that the others make least likely."""
        sizes = [0] * len(self.learned.paradigms.lexemes)
        for description in (system.description for system in self._systems):
            for fine_class in description.classes.fine:
                for member in fine_class.members:
                    sizes[description.lexemes[member]] = len(fine_class.members)
        suspects, checked = find_suspects(self.learned, sizes)
        title = f"The least likely of the {counted(checked, 'form')} checked"
        return replace(self._wording.suspects(suspects), title=title)

    @cached_property
    def questions(self) -> Table:
        """For each incomplete lexeme, the cell whose form would settle the most."""
        by_system = (system.description.questions for system in self._systems)
        return self._wording.questions(chain.from_iterable(by_system))

    @cached_property
    def _fillings(self) -> list[Filling]:
        return self.learned.fill()

    @cached_property
    def _systems(self) -> list[SystemTables]:
        descriptions = describe(self.learned, self._fillings)
        return [SystemTables(description, self.learned.paradigms) for description in descriptions]

    @cached_property
    def _by_table(self) -> list[list[list[Cell]]]:
        lexemes = self.learned.paradigms.lexemes
        return [list(self._rows(table, lexemes, self._fillings)) for table in self._tables]

    def _rows_of_model(self) -> Iterator[list[Cell]]:
        """A saved model has no tables, so its gaps come in its own order."""
        paradigms = self.learned.paradigms
        for lexeme, filling in zip(paradigms.lexemes, self._fillings, strict=True):
            for cell, candidates in filling.items():
                filled = self._wording.filled(lexeme, cell, candidates)
                yield [lexeme.name, paradigms.cells[cell], *filled]

    def _rows(
        self, table: ParadigmTable, lexemes: Sequence[Lexeme], fillings: Sequence[Filling]
    ) -> Iterator[list[Cell]]:
        """One for each gap that the table asks about, in its order."""
        columns = self.learned.grid.columns
        by_key = {lexeme.key: filling for lexeme, filling in zip(lexemes, fillings, strict=True)}
        typed = {slot.lexeme: slot.forms[0] for slot in table.typed.slots if slot.forms}
        wording_like = lru_cache(maxsize=1_000)(partial(Wording, self.learned.paradigms))
        for (heading, cell), label in table.asked.items():
            lexeme, wording = table.lexemes[heading], wording_like(typed.get(heading, ""))
            answer: list[Cell] = ["—", 1.0, "no such form, in another row", ""]
            if cell in lexeme.forms:
                answer = [wording.attested(lexeme, cell), 1.0, "attested in another row", ""]
            elif cell in lexeme.gaps:
                choices = by_key[lexeme.key][columns[cell]]
                answer = wording.filled(lexeme, columns[cell], choices)
            yield [heading.name, label, *answer]

    def _completed(self, table: ParadigmTable, rows: Iterable[Sequence[Cell]]) -> str:
        forms = {}
        for (heading, cell), (_, _, form, probability, *_) in zip(table.asked, rows, strict=True):
            is_guess = cell in table.lexemes[heading].gaps
            forms[heading, cell] = marked(str(form), float(probability)) if is_guess else str(form)
        header, body = completed_rows(table, forms)
        return tsv([header, *body] if header else body)

    @cached_property
    def _findings(self) -> Findings:
        return Findings(self.filled, self._systems, self.suspects, self.questions)

    def tables(self) -> dict[str, Table]:
        return self._findings.tables()

    def figures(self) -> dict[str, Drawing]:
        return self._findings.figures()

    def files(self) -> Files:
        completed = {
            name: partial(self._completed, table, rows)
            for name, table, rows in zip(COMPLETED, self._tables, self._by_table, strict=False)
            if rows
        }
        return {**super().files(), **completed}

    def _latex_tables(self) -> Iterable[Table]:
        """Those that fit on a page, with a column for each class."""
        for system in self._systems:
            yield from (system.bases, system.principal_parts, system.related_cells)
            yield system.classes_in_columns

    def summary(self) -> Sequence[Section]:
        return self._findings.summary()

    def sections(self) -> Sequence[Section]:
        return [*self._findings.sections(), self._about()]

    def to_dict(self) -> dict[str, Any]:
        systems = []
        for system in self._systems:
            tables = {name.replace("-", "_"): list(table) for name, table in system.all().items()}
            systems.append({"name": system.description.name, **tables})
        return {
            "filled": list(self.filled),
            "systems": systems,
            "suspects": list(self.suspects),
            "questions": list(self.questions),
            "notices": self.notices,
        }


def _layout(options: dict[str, Any]) -> Layout:
    (layout,) = sort_options(options, Layout)
    others = sorted(given_options(options).keys() - PARADIGMS.parameters.keys())
    if others:
        raise InputError(f"A table of paradigms has no option {listing(others)}. Leave it out.")
    return layout


def _unfilled(rows: Iterable[Sequence[Cell]]) -> Iterator[str]:
    empty = [f"{lexeme} ({cell})" for lexeme, cell, form, *_ in rows if not form]
    if empty:
        yield (
            f"{counted(len(empty), 'gap')} could not be filled, since no other lexeme has both the "
            f"cell and one that is known of this lexeme: {listing(empty)}."
        )


@follows(PARADIGMS)
def paradigms(
    table: Any,
    *,
    fill: Any = None,
    features: Any = None,
    progress: Progress = quiet,
    **options: Any,
) -> Paradigms:
    """Fill the gaps in a table of paradigms, and in `fill`, from the known forms of both.

    Each input is a path, a list or a data frame. The options are those of `sublex paradigms`.
    """
    layout = _layout(options)
    sources = with_package_files(given_sources(table=table, fill=fill, features=features), layout)
    progress("Reading the tables")
    read, tables = read_paradigms(sources, layout)
    learned = learn_paradigms(read, progress)
    learned.settings["reading"] = layout.changed()
    for read_table in tables:
        learned.notices.extend(without_folders(read_table.notices, sources))
    result = Paradigms(learned, provenance(sources), sources, tables)
    progress("Filling the gaps")
    result.notices += _unfilled(result.filled.rows)
    return result
