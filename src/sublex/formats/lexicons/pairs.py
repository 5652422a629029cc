"""Reading a lexicon of word pairs, from any of the formats that hold one."""

from dataclasses import dataclass, field, replace

from sublex.errors import LimitError
from sublex.formats.layout import Layout
from sublex.formats.lexicons import mgl
from sublex.formats.lexicons.entries import MAX_ROWS
from sublex.formats.lexicons.features import read_chart
from sublex.formats.lexicons.pair_columns import PAIR, pair_roles, pair_statement, with_two_columns
from sublex.formats.lexicons.pair_faults import pair_notices, pair_problems
from sublex.formats.lexicons.pairing import pair_up
from sublex.formats.lexicons.paradigm_columns import long_roles, pairing_statement, wide_layout
from sublex.formats.lexicons.typed_pairs import TypedPairs, typed_pairs
from sublex.formats.lexicons.word_faults import word_notices, word_problems
from sublex.formats.lexicons.words import TypedWords, texts_of, transcription_of
from sublex.formats.source import Source
from sublex.formats.tables.header import find_table
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.paralex import is_package, paralex_tables
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Sheet, read_sheet
from sublex.learners.lexicon import Lexicon, as_shares
from sublex.phonology.doubts import doubts
from sublex.phonology.transcription import choose_notation


@dataclass
class LexiconReading:
    """How a file was read. The lexicon has the rows that have no problem."""

    roles: Roles
    lexicon: Lexicon
    problems: list[str]
    notices: list[str]
    statement: str = ""
    sources: dict[str, Source] = field(default_factory=dict)
    wugs: InputTable | None = None  # that came in the same file
    long_roles: Roles | None = None  # of a table with one form a row, from which the pairs came


def read_pairs(source: Source, features: Source | None, layout: Layout) -> LexiconReading:
    if is_package(source):
        source, sounds = paralex_tables(source)
        features = features or (None if layout.spelling else sounds)
    sheet = read_sheet(source, layout.encoding, layout.sheet, layout.spelling)
    sections = mgl.sections(sheet)
    if sections:
        features, layout = features or source.sibling(".fea"), replace(layout, spelling=True)
        reading = _from_pair_table(mgl.input_forms(sheet, sections), features, layout)
        reading.wugs = mgl.test_forms(sheet, sections)
    else:
        reading = _from_sheet(sheet, features, wide_layout(sheet, layout))
    reading.sources = {"pairs": source} | ({"features": features} if features else {})
    return reading


def _from_sheet(sheet: Sheet, features: Source | None, layout: Layout) -> LexiconReading:
    """A long table of paradigms first becomes a table of pairs."""
    table = pair_table(sheet, layout)
    paradigms = long_roles(table, layout)
    if paradigms is None:
        return _from_pair_table(table, features, layout)
    reading = _from_pair_table(pair_up(paradigms, layout), features, layout)
    reading.statement = pairing_statement(paradigms, reading.lexicon)
    reading.long_roles = paradigms
    return reading


def _from_pair_table(table: InputTable, features: Source | None, layout: Layout) -> LexiconReading:
    if len(table.rows) > MAX_ROWS:
        raise LimitError(f"{table.name} has over {MAX_ROWS:,} pairs. Learn from a sample of them.")
    reading = read_lexicon(pair_roles(table, layout), features, layout)
    reading.statement = pair_statement(reading.roles, len(reading.lexicon.entries))
    return reading


def pair_table(sheet: Sheet, layout: Layout) -> InputTable:
    return find_table(with_two_columns(sheet), layout.header, layout.column_names)


def read_lexicon(roles: Roles, features: Source | None, layout: Layout) -> LexiconReading:
    table, notices = roles.table, roles.table.notices
    chart = None
    if features:
        chart = read_chart(features, layout.encoding, layout.nucleus_feature, notices)
    typed = typed_pairs(roles, layout.skip_incomplete)
    notation = choose_notation(texts_of(typed.pairs), chart, layout.spelling, layout.segments)
    words = TypedWords(notation, typed.pairs)
    lexicon = _lexicon(roles, typed, words, layout)

    problems = typed.problems + word_problems(words, table)
    notices += typed.notices(table.name)
    notices += word_notices(words, table)
    if not problems:
        problems += pair_problems(table, lexicon.entries)
        notices += doubts(lexicon.transcription, [entry.pair for entry in lexicon.entries])
        notices += pair_notices(roles, lexicon)
    return LexiconReading(roles, lexicon, problems, notices)


def _lexicon(roles: Roles, typed: TypedPairs, words: TypedWords, layout: Layout) -> Lexicon:
    transcription = transcription_of(words.notation, [words])
    attributes = tuple(roles.attributes)
    entries = [entry for entry in words.read(transcription.inventory) if all(entry.pair)]
    if "count" in roles:
        entries = as_shares(entries, attributes)
    titles = (roles["base"].title, roles["derivative"].title) if roles.table.header else PAIR
    skipped = [(row.entry({}), reason) for row, reason in typed.skipped]
    return Lexicon(transcription, entries, attributes, layout.cells or titles, skipped)
