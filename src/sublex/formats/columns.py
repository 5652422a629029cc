"""Finding a table's header, and its columns by name or number."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from sublex.errors import InputError, listing, place
from sublex.formats.rows import Row, Sheet, parse_number
from sublex.phonology.symbols import nfc

# Ordinary names for each role, the likeliest first.
_NAMES = {
    "base": "base wug wugs words nonce singular sg sing present pres infinitive "
    "inf masculine masc nominative "
    "nom lemma stem root input source word form1 item stimulus",
    "derivative": "derivative derived attested plural pl plur past pst "
    "pasttense preterite feminine "
    "fem genitive gen accusative acc dative dat possessive diminutive "
    "inflected output target form2 "
    "candidate form",
    "probability": "probability prob p proportion share weight observed obsprob",
    "count": "count counts n responses tally",
    "frequency": "frequency freq tokenfrequency tokenfreq tokens",
    "response": "response rating mean score meanrating meanresponse acceptability rate",
    "underlying": "underlying underlyingform ur",
    "morphemes": "morphemes morpheme",
    "class": "class group condition type",
    "total": "total trials outof",
    "lexeme": "lexeme lexemeid lemma parameterid",
    "cell": "cell cellid",
    "form": "phonform segments orthform form",
    "label": "id no gloss glosses meaning translation english note notes "
    "comment comments tags gender "
    "participant subject speaker trial formid languageid",
    "category": "noun verb adjective active passive perfective imperfective "
    "perfect imperfect future "
    "participle imperative complete incomplete plain intensive causative "
    "comparative superlative neuter "
    "dual definite indefinite negative locative ablative ergative "
    "absolutive possessed reduplicated "
    "prefixed suffixed infixed surface singulier pluriel singolare plurale "
    "einzahl mehrzahl enkelvoud meervoud",
}
NAMES = {role: names.split() for role, names in _NAMES.items()}
_KNOWN = {name for names in NAMES.values() for name in names}
_WORDLIKE = {
    "sing",
    "pres",
    "past",
    "root",
    "mean",
    "rate",
    "type",
    "cell",
    "note",
    "verb",
    "noun",
    "dual",
    "prob",
    "plain",
    "score",
    "share",
    "count",
    "class",
    "group",
    "total",
    "trial",
    "tally",
    "weight",
}
_SEARCHED_ROWS = 20


def plain(name: str) -> str:
    """A column's name without letter case, punctuation or a remark in brackets."""
    return re.sub(r"[\W_]", "", re.sub(r"(?<=\w)\s*\(.*\)$", "", nfc(name).casefold()))


def _exact(name: str) -> str:
    return " ".join(nfc(name).casefold().split())


def _keys(name: str) -> list[str]:
    """ "Plural form" and "plural_IPA" are names for the plural."""
    if re.fullmatch(r"\S( \S{1,2})+", name):
        return []  # a spaced word
    short = re.sub("(?<=..)(forms?|ipa|tense)$", "", plain(name))
    return [plain(name), short]


@dataclass
class Table:
    sheet: Sheet
    header: list[str]  # empty if there is none
    rows: list[Row]

    @property
    def width(self) -> int:
        return max(len(self.header), *(len(row.cells) for row in self.rows), 0)

    def title(self, column: int) -> str:
        return (self.header[column] if column < len(self.header) else "") or f"column {column + 1}"

    def named(self, given: str) -> int:
        """The column that a user names, by its header or its number from 1."""
        for key in (_exact, plain):
            if key(given) and key(given) in (keys := [*map(key, self.header)]):
                return keys.index(key(given))
        if (number := re.fullmatch(r"(?:column )?(\d{1,5})", given)) and 1 <= int(
            number[1]
        ) <= self.width:
            return int(number[1]) - 1
        known = (
            f"Its columns are: {listing(self.header, 20)}."
            if self.header
            else f"It has no header, so give a number from 1 to {self.width}."
        )
        raise InputError(f'{self.sheet.name} has no column "{given}". {known}')

    def find(
        self, role: str, given: str | None = None, taken: Collection[int | None] = ()
    ) -> int | None:
        """The column that the user names, or else one with an ordinary name for the role."""
        if given is not None:
            return self.named(str(given))
        free = [(i, _keys(name)) for i, name in enumerate(self.header) if i not in taken]
        return next((i for name in NAMES[role] for i, keys in free if name in keys), None)

    def values(self, column: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.cell(column))]

    def is_numeric(self, column: int) -> bool:
        values = self.values(column)
        return 2 * sum(parse_number(cell) is not None for cell in values) > len(values)

    def word_columns(self, taken: Collection[int | None]) -> Iterable[int]:
        """Columns that may hold words: not numbers, and not glosses or the like by their name."""
        others = {
            name
            for role in NAMES
            if role not in ("base", "derivative", "form", "category")
            for name in NAMES[role]
        }
        for column in range(self.width):
            labelled = plain(self.title(column)) in others - {"lemma"}
            if (
                column not in taken
                and not labelled
                and self.values(column)
                and not self.is_numeric(column)
            ):
                yield column


def find_table(
    sheet: Sheet, header: bool | None = None, names: Iterable[str] = (), words: int = 2
) -> Table:
    """Split off titles and the header. `names` are columns that the user has named, and `words`
    is how many cells a row of data fills at the least."""
    known = _KNOWN | {plain(name) for name in names if not name.isdigit()}
    top = sheet.rows[:_SEARCHED_ROWS]
    first = next(
        (i for i, row in enumerate(top) if sheet.bare or not _is_title(row, top, words)), 0
    )
    header = False if sheet.bare and header is None else header
    at = None if header is False else _header_index(top, first, known, words)
    if at is None and (
        header or (header is None and _stands_out(top[first], sheet.rows[first + 1 :]))
    ):
        at = first
    start = first if at is None else at + 1
    if titles := [row.number for row in top[: first if at is None else at]]:
        sheet.notices.append(f"{place(sheet.name, *titles)}: skipped as a title.")
    cells = [] if at is None else top[at].cells
    if len(cells) == 1 and header is None:
        sheet.notices.append(
            f'{sheet.name}: "{cells[0]}" is read as a header. If it is a word, add --no-header.'
        )
    rows = [row for row in sheet.rows[start:] if row.cells != cells or len(cells) == 1]
    if len(rows) < len(sheet.rows) - start:
        sheet.notices.append(f"{sheet.name}: skipped rows that repeat the header.")
    if not rows:
        raise InputError(
            f"{sheet.name} has no rows below its header. If it has no header, add --no-header."
        )
    return Table(sheet, cells, rows)


def _header_index(top: Sequence[Row], first: int, known: set[str], words: int) -> int | None:
    """A known name could be a word ("sing", "past", "wug"). So a header has two names, or else
    it comes first and has one that is seldom data."""
    for i, row in enumerate(top):
        names = {
            key
            for cell in row.cells
            for key in _keys(cell)[-1:]
            if key in known or plain(cell) in known
        }
        inflected = words > 1 and re.fullmatch(re.escape(row.cells[0]) + "[a-z]{0,3}", row.cell(1))
        telling = (
            key for cell in row.cells[:words] for key in _keys(cell) if key in known - _WORDLIKE
        )
        alone = i == first and ("gloss" in names or any(len(key) > 3 for key in telling))
        if len(names) > 2 or ((len(names) == 2 or alone) and not inflected):
            return (
                i if all(_is_title(r, top, row.filled) or _has_prose(r) for r in top[:i]) else None
            )
    return None


def _has_prose(row: Row) -> bool:
    return any(re.search(r"\w{4}.*[\s:]|\s.*\w{4}|\d{4}", cell) for cell in row.cells)


def _is_title(row: Row, top: Sequence[Row], words: int) -> bool:
    """A row too short to be data, that reads like prose or that a blank row follows."""
    gap = row is not top[-1] and top[top.index(row) + 1].number > row.number + 1
    if words == 1:
        prose = _has_prose(row) and 2 * sum(map(_has_prose, top)) <= len(top)
        return row.filled == 1 and prose and (gap or row.cells[0] != row.cells[0].lower())
    return row.filled < words and (
        gap or _has_prose(row) or "".join(row.cells).istitle() or row.filled < words - 1
    )


def _stands_out(first: Row, rest: Sequence[Row]) -> bool:
    """An unknown header: text above numbers, or whole words above spaced ones."""
    sample = rest[:: 1 + len(rest) // 200]
    differs = []
    for column, cell in enumerate(first.cells):
        below = [own for row in sample if (own := row.cell(column))]
        if cell and below:
            if parse_number(cell) is None and all(parse_number(own) is not None for own in below):
                return True
            spaced = all(re.fullmatch(r"\S{1,5}( +\S{1,5})*", own) for own in below) and any(
                " " in own for own in below
            )
            capital = (
                cell != cell.lower() and len(below) > 3 and all(own == own.lower() for own in below)
            )
            differs.append(
                (spaced and re.search(r"[A-Za-z]{4}|^wug$", cell) is not None) or capital
            )
    return sum(differs) >= min(2, first.filled) and (
        first.filled > 1 or plain(first.cells[0]) in _KNOWN
    )
