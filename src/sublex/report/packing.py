"""Tables and lists of words as compact data, from which the page's script draws them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from sublex.learners.tableau import Tableau
from sublex.report import paper
from sublex.report.table import MOST_CELLS, Table
from sublex.report.tableaux import KEYS, printed, result_count
from sublex.report.words import MOST_PRINTED_TABLEAUX, ListedForm, WordList, listed_word

MOST_NEAREST = 3  # forms, each with the pairs that it resembles


class _Texts(dict[str, int]):
    """Numbers texts as they are met, so that each is stored once."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]

    def numbers(self, texts: Iterable[str]) -> list[int]:
        return list(map(self.__getitem__, texts))


def within_limit(table: Table) -> Table:
    return table.head(max(1, MOST_CELLS // len(table.header)))


def packed_table(table: Table, page_size: int) -> dict[str, Any] | None:
    """None if the table needs no script: it is short, fits on paper, and has no groups."""
    texts = table.text_columns()
    blocks = paper.blocks(list(map(paper.extent, table.header, texts)), table.keys)
    if len(table) <= page_size and len(blocks) == 1 and not table.groups:
        return None
    columns, numberings = [], []
    for number, (heading, cells) in enumerate(zip(table.header, texts, strict=True)):
        distinct = list(dict.fromkeys(cells))
        numbering = dict(zip(distinct, range(len(distinct)), strict=True))
        numberings.append(numbering)
        column = {"heading": heading, "numeric": table.is_numeric(number), "texts": distinct}
        if len(distinct) < len(cells):
            column["cells"] = list(map(numbering.__getitem__, cells))
        columns.append(column)
    groups = []
    for group in table.groups:
        numbering = numberings[group.column]
        values = [numbering[value] for value in group.values if value in numbering]
        groups.append(group._asdict() | {"values": values})
    return {
        "title": table.title,
        "size": len(table),
        "pageSize": page_size,
        "columns": columns,
        "blocks": blocks,
        "groups": groups,
        "lists": table.lists,
    }


def packed_words(words: WordList) -> dict[str, Any]:
    texts = _Texts({"": 0})
    tableaux, listed = [], list(words.predicted or ())
    for tableau in words.compact_tableaux():
        tableaux.append(_packed_tableau(tableau, texts))
        if words.predicted is None:
            listed.append(listed_word(tableau))
    rows = [
        [word.input, word.attributes, list(map(_packed_form, word.forms)), word.undecided]
        for word in listed
    ]
    return {
        "words": rows,
        "tableaux": tableaux,
        "texts": list(texts),
        "mostPrinted": MOST_PRINTED_TABLEAUX,
    }


def _packed_form(form: ListedForm) -> list[Any]:
    shares = [form.probability] if form.observed is None else [form.probability, form.observed]
    return [form.form, *(share and float(f"{share:.5g}") for share in shares)]


def _packed_tableau(tableau: Tableau, texts: _Texts) -> Sequence[Any] | None:
    if not tableau.candidates:
        return None
    columns = printed(tableau)
    extents = [_extent(column.heading, max(column.cells, key=len)) for column in columns]
    nearest = [[form, *pairs] for form, pairs in tableau.nearest[:MOST_NEAREST]]
    return [
        [texts.numbers([column.kind, column.heading, *column.cells]) for column in columns],
        paper.blocks(extents, KEYS, result_count(columns)),
        texts.numbers(tableau.notes),
        list(map(texts.numbers, nearest)),
    ]


@lru_cache(maxsize=10_000)
def _extent(heading: str, longest_cell: str) -> paper.Extent:
    """Tableaux are many, and their columns are much alike."""
    return paper.extent(heading, [longest_cell])
