"""Inserted material, read as fixed segments and copies of parts of the base."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from sublex.operations.loci import COPIED_LOCI, ShapeLocus, Span, loci_by_span
from sublex.operations.material import Copy, Fixed, Material, Materials, without_stress
from sublex.phonology.inventory import Inventory

MAX_COPIES = 2  # in one insertion
SAMPLE = 8  # of the bases that take some material
MAX_PARSES = 24


Host = tuple[str, str]  # a base that something is inserted into, and its shape


@lru_cache(maxsize=1 << 14)
def _spans(shape: str) -> dict[Span, list[ShapeLocus]]:
    """The stretches that may be copied, each with the loci that name it."""
    named = loci_by_span(COPIED_LOCI, shape)
    return {(start, end): loci for (start, end), loci in named.items() if start < end}


class CopyFinder:
    """An affix matches some part of some base by chance. So material is read as a copy only in
    the ways that hold for most of the bases that take this very material."""

    def __init__(self, inventory: Inventory, hosts: Mapping[str, Collection[Host]]) -> None:
        self._unstress = without_stress(inventory).tolist()
        self._hosts = hosts  # of each inserted material
        self._usual: dict[str, list[Materials]] = {}

    def parses(self, material: str, base: str, shape: str) -> tuple[Materials, ...]:
        """The ways in which the material, in this base, has copies in it."""
        if material not in self._usual:
            self._usual[material] = self._find_usual(material)
        fitting = []
        for parse in self._usual[material]:
            if "".join([self._text(part, base, shape) for part in parse]) == material:
                fitting.append(parse)
        return tuple(fitting)

    def _find_usual(self, material: str) -> list[Materials]:
        hosts = list(self._hosts[material])
        sample = hosts[:: max(1, len(hosts) // SAMPLE)]
        counts: Counter[Materials] = Counter()
        for host in sample:
            counts.update(self._parse(material, self._copies(material, *host), MAX_COPIES))
        del counts[(Fixed(material),)]

        def preference(parse: Materials) -> tuple[int, float, str]:
            return -counts[parse], sum(part.cost for part in parse), repr(parse)

        usual = [parse for parse, count in counts.items() if 2 * count > len(sample)]
        return sorted(usual, key=preference)[:MAX_PARSES]

    def _text(self, part: Material, base: str, shape: str) -> str:
        if isinstance(part, Copy) and isinstance(part.locus, ShapeLocus):
            start, end = part.locus.span(shape)
            return base[start:end].translate(self._unstress) if part.unstressed else base[start:end]
        return part.segments if isinstance(part, Fixed) else ""

    def _copies(self, material: str, base: str, shape: str) -> dict[str, list[Copy]]:
        """The parts of the base that the material contains."""
        copies: dict[str, list[Copy]] = {}
        for word in dict.fromkeys([base, base.translate(self._unstress)]):
            for (start, end), loci in _spans(shape).items():
                text = word[start:end]
                if text in material:
                    unstressed = word != base
                    copies.setdefault(text, []).extend(Copy(locus, unstressed) for locus in loci)
        return copies

    def _parse(self, rest: str, copies: Mapping[str, list[Copy]], most: int) -> Iterator[Materials]:
        """The rest of the material as fixed segments and up to so many copies."""
        yield (Fixed(rest),) if rest else ()
        if not most:
            return
        for text, parts in copies.items():
            for start in sorted({rest.find(text), rest.rfind(text)} - {-1}):
                before = (Fixed(rest[:start]),) if start else ()
                for after in self._parse(rest[start + len(text) :], copies, most - 1):
                    yield from ((*before, part, *after) for part in parts)
