"""Words that cannot be read, or that may not be what was meant, each with its rows."""

import unicodedata
from collections.abc import Iterator
from itertools import chain, islice

from sublex.errors import place
from sublex.formats.lexicons.words import TypedWords, clipped
from sublex.formats.tables.input_table import InputTable
from sublex.phonology.damage import stray_letters, ungarbled
from sublex.phonology.inventory import LONGEST_WORD
from sublex.phonology.notation import Notation
from sublex.phonology.symbols import code_points, is_boundary, nfc, parts

_EXAMPLES = 3  # of unknown symbols, in a file that is probably not IPA at all
_LOST_LETTER = "?\ufffd"  # what an encoding leaves in place of a letter that it lacks
_USUAL_BOUNDARIES = "-=+#"


def word_problems(words: TypedWords, table: InputTable, for_model: bool = False) -> list[str]:
    """`for_model`: the notation is a model's, which no option can change any more."""
    if _is_garbled_throughout(words):
        return [f"{_garbling(words, table)} Open the original as UTF-8 and save it again."]
    return [
        *_misshapen(words, table),
        *_unknown_symbols(words, table, for_model),
        *_lost_letters(words, table, for_model),
    ]


def word_notices(words: TypedWords, table: InputTable) -> list[str]:
    if _is_garbled_throughout(words):
        return []
    notices = []
    if words.garbled:
        remedy = "If so, open the original as UTF-8 and save it again."
        notices.append(f"{_garbling(words, table)} {remedy}")
    if words.notation.chart.kind == "letters":
        notices += _stray_letters(words, table)
    return [*notices, *_punctuation(words, table)]


def _is_garbled_throughout(words: TypedWords) -> bool:
    """One word may look garbled by chance, but not most of those that go beyond ASCII."""
    if len(words.garbled) < 2:
        return False
    return 2 * len(words.garbled) > sum(not text.isascii() for text in words.symbols)


def _garbling(words: TypedWords, table: InputTable) -> str:
    example = min(words.garbled)
    return (
        f'{place(table.name, *_rows_with(words, words.garbled))}: "{example}" looks like '
        f'"{ungarbled(example)}" read in the wrong encoding.'
    )


def _misshapen(words: TypedWords, table: InputTable) -> Iterator[str]:
    for entry in words.entries:
        if not entry.base:
            yield (
                f"{place(table.name, entry.row)}: the word is missing. Fill it in, or delete the "
                "row."
            )
        if not words.misshapen:
            continue
        for text in sorted(words.misshapen.intersection(map(clipped, entry.texts))):
            yield (
                f"{place(table.name, entry.row)}: {text[:30]!r} is not one word of 1 to "
                f"{LONGEST_WORD} segments on one line. Correct it, or choose another column."
            )


def _unknown_symbols(words: TypedWords, table: InputTable, for_model: bool) -> Iterator[str]:
    if not words.unknown:
        return
    rows_by_symbol = _rows_by_symbol(words, words.unknown)
    affected = set(chain.from_iterable(rows_by_symbol.values()))
    is_ipa = words.notation.chart.kind == "ipa"
    if is_ipa and not for_model and 5 * len(affected) > len(words.entries):
        yield f"{table.name} does not look like IPA. If it is ordinary spelling, add --spelling."
        rows_by_symbol = dict(islice(rows_by_symbol.items(), _EXAMPLES))
    if for_model:
        kind = "IPA" if is_ipa else "the segments of its feature table"
        remedy = f"Write it as the training words are written: the model reads {kind}."
    elif is_ipa:
        remedy = (
            "Correct it, give --features with a row for it, or add --spelling if this is not IPA."
        )
    else:
        remedy = "Correct it, or add it to a feature table (--features)."
    for symbol, rows in rows_by_symbol.items():
        yield (
            f"{place(table.name, *rows)}: "
            f'no features are known for "{nfc(symbol)}" ({code_points(symbol)}). {remedy}'
        )
    if not table.header and affected == {words.entries[0].row}:
        remedy = 'name its columns "base" and so on' if for_model else "add --header"
        yield f"If {place(table.name, *affected)} is a header, {remedy}."


def _lost_letters(words: TypedWords, table: InputTable, for_model: bool) -> Iterator[str]:
    texts = words.symbols.keys()
    marks = {mark for mark in _LOST_LETTER if not _is_segment(mark, words.notation)}
    damaged = {text for text in texts if not marks.isdisjoint(text)}
    if not damaged:
        return
    # Where rare letters survive, a question mark that only ever ends a form is punctuation.
    is_unicode = any(max(text) > "\xff" for text in texts)
    if is_unicode and all(marks.isdisjoint(text.removesuffix("?")) for text in damaged):
        return
    wholly = any(set(text) <= {" ", *marks} for text in damaged)
    if wholly or (len(damaged) > 1 and 20 * len(damaged) > len(texts)):
        option = "" if for_model else ' If ? is a segment, add --segments "?".'
        yield (
            f"{place(table.name, *_rows_with(words, damaged))}: question marks stand where letters "
            "were lost in saving. Save the original again as CSV UTF-8, or give the workbook "
            f"itself.{option}"
        )


def _stray_letters(words: TypedWords, table: InputTable) -> Iterator[str]:
    for letter, texts in sorted(stray_letters(words.symbols).items()):
        yield (
            f'{place(table.name, *_rows_with(words, texts))}: "{min(texts)}" has a letter of '
            f"another alphabet, {unicodedata.name(letter).lower()} ({code_points(letter)}). If "
            "that is a slip, type it again."
        )


def _punctuation(words: TypedWords, table: InputTable) -> Iterator[str]:
    signs = {
        symbol
        for symbol in filter(is_boundary, words.known)
        if symbol not in _USUAL_BOUNDARIES and not _is_segment(symbol, words.notation)
    }
    if not signs:
        return
    for sign, rows in _rows_by_symbol(words, signs).items():
        remedy = "If it is not, give each word a cell and a row of its own."
        if sign == "?":
            remedy = "If a letter was lost in saving, save the original again as UTF-8."
        yield (
            f"{place(table.name, *rows)}: kept the {unicodedata.name(sign, 'sign').lower()} "
            f'"{sign}" as part of the word. {remedy}'
        )


def _is_segment(sign: str, notation: Notation) -> bool:
    """Whether the user has declared it, or given it features."""
    return sign in notation.splitter.segments or notation.chart.lists(sign)


def _rows_with(words: TypedWords, texts: set[str]) -> list[int]:
    rows = (entry.row for entry in words.entries if not texts.isdisjoint(map(clipped, entry.texts)))
    return list(dict.fromkeys(rows))


def _rows_by_symbol(words: TypedWords, symbols: set[str]) -> dict[str, list[int]]:
    """Symbols that differ only in stress or tone are one."""
    rows: dict[str, list[int]] = {}
    for entry in words.entries:
        for text in filter(None, entry.texts):
            for symbol in symbols.intersection(words.symbols[clipped(text)]):
                rows.setdefault(parts(symbol).core, []).append(entry.row)
    return {core: list(dict.fromkeys(rows[core])) for core in sorted(rows)}
