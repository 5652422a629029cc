"""The stem of a base that has an affix of its own, as /sad/ has in sada."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sublex.learners.lexicon import Entry
from sublex.operations.changes import Insertion
from sublex.operations.loci import FIRST, LAST
from sublex.operations.material import Fixed
from sublex.operations.operation import Operation
from sublex.phonology.inventory import Word


class Affixes(NamedTuple):
    prefix: str
    suffix: str

    def fit(self, form: str) -> bool:
        is_longer = len(form) > len(self.prefix + self.suffix)
        return is_longer and form.startswith(self.prefix) and form.endswith(self.suffix)

    def strip(self, form: str) -> Word:
        return Word(form.removeprefix(self.prefix).removesuffix(self.suffix))


NO_AFFIXES = Affixes("", "")


def base_affixes(
    entries: Sequence[Entry], homes: Mapping[tuple[Word, Word], Operation]
) -> list[Affixes]:
    """Those that most bases of their shape have, longest first. `homes` has the operation that
    takes each underlying form to its base."""
    uses = Counter(_affixes_of(homes[e.underlying, e.base]) for e in entries if e.underlying)
    del uses[NO_AFFIXES]
    usual = []
    for affixes, count in uses.items():
        if 2 * count > sum(affixes.fit(entry.base) for entry in entries):
            usual.append(affixes)
    return sorted(usual, key=lambda affixes: (-len("".join(affixes)), affixes))


def _affixes_of(operation: Operation) -> Affixes:
    edges = {"left": "", "right": ""}
    for change in operation.changes:
        if isinstance(change, Insertion) and change.edge:
            edges[change.edge] += change.introduces
    return Affixes(edges["left"], edges["right"])


def _affixes_in(entry: Entry, known: Sequence[Affixes]) -> Affixes:
    for affixes in known:
        is_in_stem = affixes.fit(entry.underlying) and len(entry.underlying) >= len(entry.base)
        if affixes.fit(entry.base) and not is_in_stem:
            return affixes
    return NO_AFFIXES


def with_bare_stem(entry: Entry, known: Sequence[Affixes]) -> Entry:
    """The entry with its base's stem for a base. That is the underlying form too, by default."""
    return entry._replace(base=_affixes_in(entry, known).strip(entry.base))


def affixing(entry: Entry, known: Sequence[Affixes]) -> Operation:
    """What makes an entry's base from its bare stem."""
    prefix, suffix = _affixes_in(entry, known)
    sides = ((FIRST, "before", prefix), (LAST, "after", suffix))
    insertions = [
        Insertion(locus, side, (Fixed(Word(affix)),)) for locus, side, affix in sides if affix
    ]
    return Operation(tuple(insertions))
