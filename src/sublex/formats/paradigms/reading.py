"""Reading tables of paradigms, to learn from or to be filled by a model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sublex.errors import InputError, LimitError, listing, place, suggestion
from sublex.formats.layout import Layout
from sublex.formats.lexicons.entries import WordReader, texts_of
from sublex.formats.lexicons.features import read_chart
from sublex.formats.paradigms.assembly import ParadigmTable, join_lexemes
from sublex.formats.paradigms.long_slots import find_long_roles, long_slots
from sublex.formats.paradigms.paralex import paralex_tables
from sublex.formats.paradigms.wide_slots import wide_slots
from sublex.formats.source import Source
from sublex.formats.tables.faults import find_faults
from sublex.formats.tables.header import find_table
from sublex.formats.tables.names import plain
from sublex.formats.tables.sheets import Sheet, read_sheet
from sublex.learners.paradigms.lexemes import LEMMA, ParadigmLexicon
from sublex.learners.paradigms.systems import find_systems
from sublex.phonology.chart import Chart
from sublex.phonology.doubts import doubts
from sublex.phonology.habits import observe
from sublex.phonology.inventory import Word
from sublex.phonology.novelty import Familiarity
from sublex.phonology.transcription import Transcription, choose_notation

MAX_CELLS = 3_000
MAX_SLOTS = 3_000_000  # lexemes × cells


def with_package_files(sources: dict[str, Source], layout: Layout) -> dict[str, Source]:
    """A Paralex package stands for its forms and its sounds."""
    if not sources["table"].name.lower().endswith(".json"):
        return sources
    forms, sounds = paralex_tables(sources["table"])
    features = {"features": sounds} if sounds and not layout.spelling else {}
    return features | sources | {"package": sources["table"], "table": forms}


def read_paradigms(
    sources: dict[str, Source], layout: Layout
) -> tuple[ParadigmLexicon, list[ParadigmTable]]:
    """From the table, and any features and table to fill."""
    main = _table(sources["table"], layout)
    tables = [main]
    if "fill" in sources:
        tables.append(_table(sources["fill"], replace(layout, sheet=None), main.typed.cells))
    if main.typed.lemmas and any(table.typed.asks_for_lemmas for table in tables):
        for table in tables:
            table.typed.use_lemmas()
    cells = list(dict.fromkeys(cell for table in tables for cell in table.typed.cells))
    _check_size(tables, cells)
    chart = None
    if "features" in sources:
        features = sources["features"]
        chart = read_chart(features, layout.encoding, layout.nucleus_feature, main.notices)
    transcription = _read_words(tables, chart, layout)
    lexemes = [lexeme for table in tables for lexeme in table.lexemes.values()]
    if not any(len(lexeme.forms) > 1 for lexeme in lexemes):
        raise InputError(
            f"{main.name}: no lexeme has forms in two cells, so there is nothing to learn from. "
            "Check the columns, or add forms."
        )
    systems = find_systems(cells, lexemes)
    for table in tables:
        table.find_gaps(systems, is_to_be_filled=table is tables[-1])
    for second in tables[1:]:
        join_lexemes(main, second)
    distinct = {id(lexeme): lexeme for table in tables for lexeme in table.lexemes.values()}
    paradigms = ParadigmLexicon(transcription, cells, [], tuple(main.typed.roles.attributes))
    paradigms = paradigms.with_lexemes(list(distinct.values()))
    main.notices.extend(doubts(transcription, list(_pairs(paradigms))))
    return paradigms, tables


def read_newcomers(source: Source, paradigms: ParadigmLexicon, layout: Layout) -> ParadigmTable:
    transcription = paradigms.transcription
    spelling = transcription.notation.splitter.spelling
    layout = replace(layout, attributes=paradigms.attributes, spelling=spelling)
    table = _table(source, layout, paradigms.cells)
    if LEMMA in paradigms.cells:
        table.typed.use_lemmas()
    for cell in table.typed.cells:
        if cell not in paradigms.cells:
            raise InputError(
                f'{source.name}: the model has no cell "{cell}". '
                f"{suggestion(cell, paradigms.cells)} Head each column with the name of its cell. "
                "To fill a new cell, learn again with --fill."
            )
    _check_size([table], paradigms.cells)
    sheet = table.typed.roles.table
    reader = WordReader(transcription.notation, sheet, table.entries, for_model=True)
    table.read_words(reader, transcription.inventory)
    table.find_gaps(find_systems(paradigms.cells, paradigms.lexemes), is_to_be_filled=True)
    table.notices.extend(_novelties(table, paradigms))
    return table


def _table(source: Source, layout: Layout, known_cells: Sequence[str] = ()) -> ParadigmTable:
    """`known_cells` are those of the table or model that this one follows."""
    sheet = read_sheet(source, layout.encoding, layout.sheet, layout.spelling)
    if len(sheet.rows) > MAX_SLOTS:
        raise LimitError(f"{source.name} has over {MAX_SLOTS:,} rows. Use fewer lexemes.")
    notices = list(sheet.notices)
    header = False if layout.header is None and _is_tagged(sheet) else layout.header
    table = find_table(sheet, header, layout.column_names, words=1 if known_cells else 2)
    if known_cells:  # it need not have the columns that were named for the other
        named = layout.given("lexeme", "cell", "form").items()
        absent = {role: None for role, name in named if name and not table.has(str(name))}
        layout = replace(layout, **absent)  # type: ignore[arg-type]
    top = {plain(cell) for row in sheet.rows[:20] for cell in row.cells}
    lacking = [name for name in layout.attributes if not (plain(name) in top or "column" in name)]
    if known_cells and lacking:
        raise InputError(f"{source.name} lacks {listing(lacking)}, which is learned from. Add it.")
    roles = find_long_roles(table, layout)
    if roles is None:
        if layout.header is False:
            raise InputError(
                f"{source.name} needs a header that names its cells, or else three columns: "
                "lexeme, form and cell."
            )
        sheet.notices[:] = notices
        table = find_table(
            sheet, True, [*layout.column_names, *known_cells], 1 if known_cells else 2
        )
    used = roles.used if roles else table.columns
    if problems := find_faults(table, used)[0]:
        raise InputError(*problems)
    typed = long_slots(roles) if roles else wide_slots(table, layout, known_cells)
    if known_cells:
        typed.follow(known_cells)
    return ParadigmTable(typed)


def _is_tagged(sheet: Sheet) -> bool:
    """Whether it starts as UniMorph does, whose tags such as N;GEN;PL could pass for a header."""
    first = next((row.cells for row in sheet.rows if row.filled > 1), [])
    return len(first) in (3, 4) and sum(";" in cell for cell in first) == 1 and ";" not in first[0]


def _check_size(tables: Sequence[ParadigmTable], cells: Sequence[str]) -> None:
    lexemes = sum(len({slot.lexeme for slot in table.typed.slots}) for table in tables)
    if len(cells) > MAX_CELLS:
        raise LimitError(
            f"{tables[0].name} has {len(cells):,} cells, and the limit is {MAX_CELLS:,}. "
            "Check which column names the cells, or take one part of speech at a time."
        )
    if lexemes * len(cells) > MAX_SLOTS:
        raise LimitError(
            f"{tables[0].name} has {lexemes:,} lexemes × {len(cells):,} cells, and the limit is "
            f"{MAX_SLOTS:,}. Take one part of speech at a time, or fewer lexemes."
        )


def _read_words(
    tables: Sequence[ParadigmTable], chart: Chart | None, layout: Layout
) -> Transcription:
    """The tables share one way of writing."""
    texts = texts_of(entry for table in tables for entry in table.entries)
    notation = choose_notation(texts, chart, layout.spelling, layout.segments)
    readers = [WordReader(notation, table.typed.roles.table, table.entries) for table in tables]
    known = set().union(*(reader.known for reader in readers))
    readable = set().union(*(reader.readable for reader in readers))
    transcription = Transcription(notation, known, observe(notation, readable))
    for table, reader in zip(tables, readers, strict=True):
        table.read_words(reader, transcription.inventory)
    return transcription


def _pairs(paradigms: ParadigmLexicon) -> Iterator[tuple[Word, Word]]:
    for lexeme in paradigms.lexemes:
        words = list(lexeme.words())
        yield from ((words[0], word) for word in words[1:])


def _novelties(table: ParadigmTable, paradigms: ParadigmLexicon) -> Iterator[str]:
    """Segments and values of attributes that the model has never met."""
    known = [word for lexeme in paradigms.lexemes for word in lexeme.words()]
    familiarity = Familiarity(paradigms.transcription, lambda: known)
    rows: dict[str, set[int]] = {}
    for entry in table.entries:
        word = paradigms.transcription.read(entry.typed[0])
        for remark in familiarity.novelty(word).remarks:
            rows.setdefault(remark, set()).add(entry.row)
    for remark in sorted(rows):
        yield f"{place(table.name, *sorted(rows[remark]))}: {remark}, so the forms may mislead."
    for column, name in enumerate(paradigms.attributes):
        values = {lexeme.attributes[column] for lexeme in paradigms.lexemes}
        if new := {heading.attributes[column] for heading in table.lexemes} - values - {""}:
            yield (
                f"{table.name}: no lexeme of the model has the {name} {listing(sorted(new))}, so "
                f"that has no effect. Its values are: {listing(sorted(values - {''}), 30)}."
            )
