"""Inserted material, read as fixed segments and copies of parts of the base."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from sublex.operations.loci import COPIED_LOCI, ShapeLocus, Span
from sublex.operations.material import Copy, Fixed, Material, without_stress
from sublex.phonology.inventory import Inventory

Reading = tuple[Material, ...]
MAX_COPIES = 2
SAMPLE = 8
MAX_READINGS = 24


@lru_cache(maxsize=1 << 14)
def _spans(shape: str) -> list[tuple[ShapeLocus, Span]]:
    spans = ((locus, locus.span(shape)) for locus in COPIED_LOCI)
    return [(locus, span) for locus, span in spans if span[0] < span[1]]


class CopyFinder:
    """An affix matches some part of some base by chance. So material is read as a copy only in
    the ways that hold for most of the bases that take this very material."""

    def __init__(
        self, inventory: Inventory, hosts: Mapping[str, Sequence[tuple[str, str]]]
    ) -> None:
        self._unstress = without_stress(inventory).tolist()
        self._hosts = hosts  # for each inserted material, the bases and their shapes
        self._usual: dict[str, list[Reading]] = {}

    def readings(self, material: str, base: str, shape: str) -> tuple[Reading, ...]:
        if material not in self._usual:
            self._usual[material] = self._find_usual(material)
        usual = self._usual[material]
        return tuple(r for r in usual if "".join(self._text(p, base, shape) for p in r) == material)

    def _find_usual(self, material: str) -> list[Reading]:
        hosts = self._hosts[material]
        sample = hosts[:: max(1, len(hosts) // SAMPLE)]
        counts = Counter(
            reading
            for base, shape in sample
            for reading in self._parse(material, self._copies(material, base, shape), MAX_COPIES)
        )
        usual = [
            r for r, count in counts.items() if 2 * count > len(sample) and r != (Fixed(material),)
        ]
        usual.sort(key=lambda r: (-counts[r], sum(part.cost for part in r), repr(r)))
        return usual[:MAX_READINGS]

    def _text(self, part: Material, base: str, shape: str) -> str:
        if isinstance(part, Copy) and isinstance(part.locus, ShapeLocus):
            text = base[slice(*part.locus.span(shape))]
            return text.translate(self._unstress) if part.unstressed else text
        return part.segments if isinstance(part, Fixed) else ""

    def _copies(self, material: str, base: str, shape: str) -> dict[str, list[Copy]]:
        """The parts of the base that the material contains."""
        found: dict[str, list[Copy]] = {}
        plain = base.translate(self._unstress)
        for word, unstressed in [(base, False), (plain, True)][: 1 + (plain != base)]:
            for locus, (start, end) in _spans(shape):
                if word[start:end] in material:
                    found.setdefault(word[start:end], []).append(Copy(locus, unstressed))
        return found

    def _parse(self, rest: str, copies: Mapping[str, list[Copy]], most: int) -> Iterator[Reading]:
        yield (Fixed(rest),) if rest else ()
        for text, parts in copies.items() if most else ():
            for at in sorted({rest.find(text), rest.rfind(text)} - {-1}):
                before = (Fixed(rest[:at]),) if at else ()
                for after in self._parse(rest[at + len(text) :], copies, most - 1):
                    yield from ((*before, part, *after) for part in parts)
