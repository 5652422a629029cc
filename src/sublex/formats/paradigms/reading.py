"""Reading tables of paradigms, to learn from or to be filled by a model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from sublex.errors import InputError, LimitError, listing, place, suggestion
from sublex.formats.layout import Layout
from sublex.formats.lexicons.features import read_chart
from sublex.formats.lexicons.words import TypedWords, texts_of, transcription_of
from sublex.formats.paradigms.assembly import ParadigmTable
from sublex.formats.paradigms.joining import join_lexemes
from sublex.formats.paradigms.layouts import MAX_SLOTS, read_slots
from sublex.formats.source import Source
from sublex.formats.tables.paralex import is_package, paralex_tables
from sublex.learners.paradigms.lexemes import LEMMA, Lexeme, ParadigmLexicon
from sublex.learners.paradigms.systems import find_systems
from sublex.phonology.chart import Chart
from sublex.phonology.doubts import doubts
from sublex.phonology.inventory import Word
from sublex.phonology.novelty import Familiarity
from sublex.phonology.transcription import Transcription, choose_notation

MAX_CELLS = 3_000


def with_package_files(sources: dict[str, Source], layout: Layout) -> dict[str, Source]:
    """A Paralex package stands for its forms and its sounds."""
    if not is_package(sources["table"]):
        return sources
    forms, sounds = paralex_tables(sources["table"])
    features = {"features": sounds} if sounds and not layout.spelling else {}
    return features | sources | {"package": sources["table"], "table": forms}


def read_paradigms(
    sources: dict[str, Source], layout: Layout
) -> tuple[ParadigmLexicon, list[ParadigmTable]]:
    """From the table, and any features and table to fill."""
    tables = _tables(sources, layout)
    main, *others = tables
    cells = list(dict.fromkeys(chain.from_iterable(table.typed.cells for table in tables)))
    _check_size(tables, cells)
    chart = None
    if "features" in sources:
        features = sources["features"]
        chart = read_chart(features, layout.encoding, layout.nucleus_feature, main.notices)
    transcription = _read_words(tables, chart, layout)
    lexemes = _all_lexemes(tables)
    if not any(len(lexeme.forms) > 1 for lexeme in lexemes):
        raise InputError(
            f"{main.name}: no lexeme has forms in two cells, so there is nothing to learn from. "
            "Check the columns, or add forms."
        )
    systems = find_systems(cells, lexemes)
    for table in tables:
        table.find_gaps(systems, is_to_be_filled=table is tables[-1])
    for second in others:
        join_lexemes(main, second)
    paradigms = ParadigmLexicon(transcription, cells, [], tuple(main.typed.roles.attributes))
    paradigms = paradigms.with_lexemes(_all_lexemes(tables))
    main.notices.extend(doubts(transcription, list(_pairs(paradigms))))
    return paradigms, tables


def _tables(sources: dict[str, Source], layout: Layout) -> list[ParadigmTable]:
    """The main one, and any to fill. Either both have the lemma as a cell, or neither."""
    main = read_slots(sources["table"], layout)
    tables = [main]
    if "fill" in sources:
        tables.append(read_slots(sources["fill"], replace(layout, sheet=None), main.cells))
    if main.lemmas and any(table.asks_for_lemmas for table in tables):
        for table in tables:
            table.use_lemmas()
    return list(map(ParadigmTable, tables))


def _all_lexemes(tables: Sequence[ParadigmTable]) -> list[Lexeme]:
    """One that the tables share is listed once."""
    lexemes = chain.from_iterable(table.lexemes.values() for table in tables)
    return list({id(lexeme): lexeme for lexeme in lexemes}.values())


def read_newcomers(source: Source, paradigms: ParadigmLexicon, layout: Layout) -> ParadigmTable:
    transcription = paradigms.transcription
    spelling = transcription.notation.splitter.spelling
    layout = replace(layout, attributes=paradigms.attributes, spelling=spelling)
    table = ParadigmTable(read_slots(source, layout, paradigms.cells))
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
    words = TypedWords(transcription.notation, table.entries)
    table.read_words(words, transcription.inventory, for_model=True)
    table.find_gaps(find_systems(paradigms.cells, paradigms.lexemes), is_to_be_filled=True)
    table.notices.extend(_novelties(table, paradigms))
    return table


def _check_size(tables: Sequence[ParadigmTable], cells: Sequence[str]) -> None:
    lexemes = sum(len(table.typed.headings) for table in tables)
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
    texts = texts_of(chain.from_iterable(table.entries for table in tables))
    notation = choose_notation(texts, chart, layout.spelling, layout.segments)
    typed = [TypedWords(notation, table.entries) for table in tables]
    transcription = transcription_of(notation, typed)
    for table, words in zip(tables, typed, strict=True):
        table.read_words(words, transcription.inventory)
    return transcription


def _pairs(paradigms: ParadigmLexicon) -> Iterator[tuple[Word, Word]]:
    for lexeme in paradigms.lexemes:
        words = list(lexeme.words())
        yield from ((words[0], word) for word in words[1:])


def _novelties(table: ParadigmTable, paradigms: ParadigmLexicon) -> Iterator[str]:
    """Segments and values of attributes that the model has never met."""
    known = list(chain.from_iterable(lexeme.words() for lexeme in paradigms.lexemes))
    familiarity = Familiarity(paradigms.transcription, lambda: known)
    rows: dict[str, set[int]] = {}
    for entry in table.entries:
        word = paradigms.transcription.read(entry.base)
        for remark in familiarity.novelty(word).remarks:
            rows.setdefault(remark, set()).add(entry.row)
    for remark in sorted(rows):
        yield f"{place(table.name, *sorted(rows[remark]))}: {remark}, so the forms may mislead."
    for column, name in enumerate(paradigms.attributes):
        values = {lexeme.attributes[column] for lexeme in paradigms.lexemes}
        new = {heading.attributes[column] for heading in table.lexemes} - values - {""}
        if new:
            yield (
                f"{table.name}: no lexeme of the model has the {name} {listing(sorted(new))}, so "
                f"that has no effect. Its values are: {listing(sorted(values - {''}), 30)}."
            )
