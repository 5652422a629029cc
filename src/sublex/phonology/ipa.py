"""Built-in features: Hayes's (2009) values for IPA letters, and rules for the rest."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib.resources import files
from itertools import chain
from unicodedata import combining

import regex

from sublex.phonology.chart import Chart, Features, specified
from sublex.phonology.diacritics import DIACRITICS, MARKS, PRENASALS, SYNONYMS, mark_name
from sublex.phonology.symbols import TIE, canonical, parts

_NONSYLLABIC = "\u032f"
_PHONE = regex.compile(rf"([^{MARKS}])((?:(?!{TIE})[{MARKS}])*){TIE}?")
_LEADING = regex.compile(r"\p{Lm}*")

Phone = tuple[str, str]  # a letter and its diacritics


class IpaChart(Chart):
    """Any IPA segment: a letter or a sequence of them, with diacritics."""

    kind = "ipa"

    def core_features(self, core: str) -> Features | None:
        if core in self.rows:
            return self.rows[core]
        leading, phones = self._phones(core)
        if not phones:
            return None
        tied = TIE.join(letter for letter, _ in phones)
        if core[len(leading) :] in self.rows:
            features = self.rows[core[len(leading) :]]
        elif tied in self.rows:
            features = self._marked(tied, "".join(marks for _, marks in phones))
        else:
            features = self._contour(phones)
        if not leading:
            return features
        nasal = {"prenasalized": "+"} if leading[0] in PRENASALS else {}
        return {**features, **nasal, "first_part": leading}

    def _phones(self, core: str) -> tuple[str, list[Phone]]:
        """The modifiers before a segment's letters, and the letters: none if one is not IPA."""
        leading = _LEADING.match(core)[0]  # type: ignore[index]
        letters = core[len(leading) :]
        phones = _PHONE.findall(letters)
        whole = "".join(map("".join, phones)) == letters.replace(TIE, "")
        known = all(letter in self.rows for letter, _ in phones)
        return leading, phones if whole and known else []

    def undefined_marks(self, symbol: str) -> list[str]:
        """The diacritics that have no features but one of their own."""
        _, phones = self._phones(parts(symbol).core)
        all_marks = "".join(marks for _, marks in phones)
        return [mark for mark in all_marks if mark not in self.diacritics]

    def _marked(self, letter: str, marks: str) -> Features:
        if not marks:
            return self.rows[letter]
        if marks not in self._by_marks:
            self._by_marks[marks] = self._with_marks(marks)
        return self._by_marks[marks][letter]

    def _with_marks(self, marks: str) -> dict[str, Features]:
        """Every letter with these marks. Where they erase a contrast, as in kʲ and qʲ, the letter
        that is longer, or that they change more, keeps it as a feature."""
        values: dict[str, str] = {}
        for mark in marks:
            values.update(self.diacritics.get(mark, {mark_name(mark): "+"}))
        if marks.count("ː") > 1:
            values["overlong"] = "+"

        def length_and_changes(letter: str) -> tuple[int, int]:
            return len(letter), len(values.items() - self.rows[letter].items())

        marked: dict[str, Features] = {}
        seen = set()
        for letter in sorted(self.rows, key=length_and_changes):
            features = {**self.rows[letter], **values}
            key = specified(features)
            marked[letter] = features | {"letter": letter} if key in seen else features
            seen.add(key)
        return marked

    @cached_property
    def _by_marks(self) -> dict[str, dict[str, Features]]:
        return {}

    def _contour(self, phones: list[Phone]) -> Features:
        """A diphthong is classed by its peak, and a complex consonant by its release."""
        features = [self._marked(*phone) for phone in phones]
        vowels = [i for i, phone in enumerate(features) if phone["syllabic"] == "+"]
        head = vowels[0] if vowels else len(phones) - 1
        spelled = [letter + marks for letter, marks in phones]
        before, after = "".join(spelled[:head]), "".join(spelled[head + 1 :])
        contour = {"first_part": before or "0", "last_part": after or "0"}
        if vowels:
            contour["diphthong"] = "+"
        elif phones[0] == phones[1] and len(phones) == 2:
            contour["long"] = "+"
        elif features[0]["nasal"] == "+":
            contour["prenasalized"] = "+"
        else:
            contour["continuant"] = features[0]["continuant"]
        return {**features[head], **contour}

    def symbol(self, typed: str) -> str:
        """`tʃ`, given as one segment, is `t͡ʃ`."""
        if typed not in self._symbols:
            symbol = self._one_spelling(canonical(typed))
            tied = symbol[:1] + TIE + symbol[1:]
            self._symbols[typed] = tied if tied[:3] in self.rows else symbol
        return self._symbols[typed]

    @cached_property
    def _symbols(self) -> dict[str, str]:
        return {}

    def _one_spelling(self, symbol: str) -> str:
        """Without synonyms, with diacritics in one order, and with glides marked or else ties."""
        if self.synonyms is None:
            return symbol
        symbol = "".join(self.synonyms.get(letter, letter) for letter in symbol)
        stress, core, tone = parts(symbol)
        leading, phones = self._phones(core)
        if not phones:
            return symbol
        letters = [letter for letter, _ in phones]
        vowels = all(self.rows[letter]["syllabic"] == "+" for letter in letters)
        is_diphthong = vowels and len(set(letters)) > 1
        if is_diphthong and _NONSYLLABIC not in core:
            phones[1:] = [(letter, marks + _NONSYLLABIC) for letter, marks in phones[1:]]
        spelled = [letter + "".join(sorted(marks, key=_mark_order)) for letter, marks in phones]
        has_offglides = is_diphthong and all(_NONSYLLABIC in marks for _, marks in phones[1:])
        return stress + leading + ("" if has_offglides else TIE).join(spelled) + tone

    def lists(self, typed: str) -> bool:
        return False  # how IPA is split does not depend on which segments have rows

    def relatives(self, core: str, attested: Iterable[str]) -> Iterator[str]:
        """Another letter with the same diacritics, or one diacritic of the language more or
        less."""
        marks = [mark for mark in core if mark in self.diacritics]
        yield from (letter + "".join(marks) for letter in sorted(self.rows))
        yield from (core.replace(mark, "") for mark in marks)
        used = set("".join(attested))
        marked = (canonical(core + mark) for mark in self.diacritics if mark in used)
        yield from map(self._one_spelling, marked)


def _mark_order(mark: str) -> tuple[bool, bool, int, str]:
    """Marks on the letter, then those beside it, then length."""
    return mark in "ːˑ", not combining(mark), combining(mark), mark


@cache
def ipa_chart() -> IpaChart:
    text = files(__package__).joinpath("hayes.tsv").read_text(encoding="utf-8")
    (_, *names), *lines = (line.split("\t") for line in text.splitlines())
    added = [name for name in chain.from_iterable(DIACRITICS.values()) if name not in names]
    unmarked = dict.fromkeys(["primary_stress", "diphthong", "prenasalized", *added], "-")
    unmarked["segment"] = "+"
    rows = {
        symbol: dict(zip(names, values, strict=True)) | unmarked
        for symbol, *values in lines
        if symbol not in SYNONYMS
    }
    return IpaChart(rows, unmarked, diacritics=DIACRITICS, synonyms=SYNONYMS)
