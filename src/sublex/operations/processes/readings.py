"""Every way in which processes could make each pair.

A reading is a list of menus, and takes one change from each. Changes and menus are numbered, so
that pairs with the same readings are weighed once.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain
from typing import NamedTuple

from sublex.arrays import Ints
from sublex.operations.alignment import Alignment, Costs, Edit
from sublex.operations.alternations import Alternation
from sublex.operations.changes import Change, Deletion, Insertion, Truncation
from sublex.operations.descriptions import Repertoire
from sublex.operations.hypotheses import Menus
from sublex.operations.loci import KEPT_LOCI, LAST, PROSODIC_LOCI, Counted, Locus, Span
from sublex.operations.material import Fixed
from sublex.operations.processes.cuts import Cut, Pair, find_cuts, usual_suffixes
from sublex.operations.processes.patterns import (
    LEAST_EVIDENCE,
    find_alternations,
    find_particles,
    find_rules,
)
from sublex.operations.processes.recipes import ending
from sublex.operations.tiers import melodies, templates
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

Reading = tuple[int, ...]
MOST_EDITS = 2  # that a cut may have beyond the fewest that the pair's cheapest alignments need
SHORT_COPY = 4  # longer material is tried as a copy only if it has an edge of the stem in it


class _Ending(NamedTuple):
    """Tells the loss of an ending from a like change to the stem."""

    loss: Change


class Readings:
    def __init__(
        self, inventory: Inventory, pairs: Sequence[Pair], repertoire: Repertoire, costs: Costs
    ) -> None:
        self._inventory, self._repertoire, self._pairs = inventory, repertoire, pairs
        self._cuts, citation = find_cuts(inventory, pairs, costs)
        self.usual_suffixes = usual_suffixes(pairs)
        self.last_segments = [(base.removesuffix(citation) or base)[-1] for base, _ in pairs]
        bases = Words.of(inventory, [base for base, _ in pairs])
        distinct, which = bases.shapes
        self._shapes = [distinct[i] for i in which.tolist()]
        self._menus = Menus(inventory, repertoire, self._edits())
        if repertoire.mutation != "segmental":
            self._offer_alternations()
        self._particles = find_particles(inventory, pairs, self._cuts)
        self._rules = [
            (self._menus.listed([rule]), _edits_by_word(*rule.sites(bases)))
            for rule in find_rules(inventory, pairs, self._cuts)
        ]
        self._ending = cache(self._ending_menu)
        self._melody = cache(self._melody_menu)
        self._nuclei = inventory.nuclei().tolist()
        self._templates = self._recurring_templates()
        self.of_pairs = [tuple(self._readings(i)) for i in range(len(pairs))]

    @property
    def menus(self) -> list[list[int]]:
        return self._menus.menus

    @property
    def changes(self) -> list[tuple[Change, bool]]:
        """Each change, and whether it is the loss of an ending."""
        return [
            (change.loss, True) if isinstance(change, _Ending) else (change, False)
            for change in self._menus.changes
        ]

    def rivals(self, change: Change) -> list[Change]:
        """The changes that are offered in most places where this one is, the simplest first."""
        number, changes = self._menus.changes[change], list(self._menus.changes)
        menus = [menu for menu in self.menus if number in menu]
        shared = [n for n, count in Counter(chain(*menus)).items() if 2 * count > len(menus)]
        return sorted((changes[n] for n in sorted(shared)), key=lambda rival: rival.cost)

    def _offer_alternations(self) -> None:
        offers = self._menus.describer.alternations
        for values, mapping in find_alternations(self._inventory, self._pairs, self._cuts):
            source, segments = "".join(mapping), "".join(mapping.values())
            for pair in mapping.items():
                at = partial(Alternation, values=values, source=source, segments=segments)
                offers.setdefault(pair, []).append(at)

    def _edits(self) -> Iterator[tuple[str, str, Edit]]:
        for (base, _), shape, cuts in zip(self._pairs, self._shapes, self._cuts, strict=True):
            for size, edits, suffix in cuts:
                stem = base[:size]
                yield from ((stem, shape[:size], edit) for edit in edits)
                if suffix and size == len(base):
                    yield stem, shape[:size], Edit(size, size, suffix)

    def _readings(self, pair: int) -> Iterator[Reading]:
        cuts = self._cuts[pair]
        for cut in cuts:
            if len(cut.edits) <= len(cuts[0].edits) + MOST_EDITS:
                yield from self._cut_readings(pair, cut)
        if self._templates[pair]:
            yield (self._menus.listed(self._templates[pair]),)

    def _recurring_templates(self) -> list[list[Change]]:
        """Any word fits some template, so it takes several words to suggest one."""
        found = []
        for (base, derivative), shape, cuts in zip(
            self._pairs, self._shapes, self._cuts, strict=True
        ):
            is_reshaped = any(0 < edit.start < len(base) - 1 for edit in cuts[0].edits)
            found.append(list(templates(base, shape, derivative)) if is_reshaped else [])
        counts, least = Counter(chain(*found)), max(2, min(LEAST_EVIDENCE, len(found) / 30))
        return [[template for template in own if counts[template] >= least] for own in found]

    def _cut_readings(self, pair: int, cut: Cut) -> Iterator[Reading]:
        base, whole_shape = self._pairs[pair][0], self._shapes[pair]
        size, edits, suffix = cut
        stem, shape = base[:size], whole_shape[:size]
        affixes = [self._ending(whole_shape, base[size:])] if size < len(base) else []
        # What is deleted cannot be copied: that would only disguise a smaller change.
        may_copy = size == len(base) and all(edit.material for edit in edits)
        if suffix:
            affixes.append(self._menu(stem, shape, Edit(size, size, suffix), may_copy))
        menus = [self._menu(stem, shape, edit, may_copy) for edit in edits]
        yield (*menus, *affixes)
        for menu, made in self._wholesale(pair, stem, shape, edits):
            others = (m for m, edit in zip(menus, edits, strict=True) if edit not in made)
            yield (menu, *others, *affixes)

    def _wholesale(
        self, pair: int, stem: str, shape: str, edits: Alignment
    ) -> Iterator[tuple[int, Sequence[Edit]]]:
        """Menus of changes that make several of these edits at once, or one in a special way."""
        nuclei = self._nuclei
        vowels = [
            e
            for e in edits
            if e.end - e.start == len(e.material) == 1
            and nuclei[ord(stem[e.start])]
            and nuclei[ord(e.material)]
        ]
        if vowels:
            places = [i for i, segment in enumerate(stem) if nuclei[ord(segment)]]
            tier = "".join([stem[i] for i in places]), "".join([shape[i] for i in places])
            on_tier = tuple([Edit(at := places.index(e.start), at + 1, e.material) for e in vowels])
            if (menu := self._melody(*tier, on_tier)) is not None:
                yield menu, vowels
        for menu, by_word in self._rules:
            made = [edit for edit in by_word.get(pair, ()) if edit.start < len(stem)]
            if made and all(edit in edits for edit in made):
                yield menu, made
        for edit in edits:
            particle = self._particles.get(edit.material)
            if particle and edit.start == edit.end == particle.end_in(stem, shape):
                prefix = Insertion(particle, "after", (Fixed(edit.material),))
                yield self._menus.listed([prefix]), [edit]
            if edit.start == 0 and not edit.material:
                kept = _loci_by_span(shape, kept=True).get((edit.end, len(stem)))
                if kept:
                    yield self._menus.listed(map(Truncation, kept)), [edit]

    def _menu(self, stem: str, shape: str, edit: Edit, may_copy: bool) -> int:
        material = edit.material
        likely = len(material) <= SHORT_COPY or stem[:2] in material or stem[-2:] in material
        return self._menus.of_edit(stem, shape, edit, may_copy and likely)

    def _melody_menu(self, vowels: str, shape: str, edits: Alignment) -> int | None:
        found = tuple(melodies(self._menus.describer, vowels, shape, edits))
        return self._menus.listed(found) if found else None

    def _ending_menu(self, shape: str, lost: str) -> int:
        """This very ending, whatever is in its place, or all but a part of the word."""
        size = len(shape) - len(lost)
        changes: list[Change] = [ending(lost)]
        if "delete" not in self._repertoire.source_oriented:
            loci: list[Locus] = [LAST] if len(lost) == 1 else [Counted("right", 0, len(lost))]
            loci += _loci_by_span(shape, kept=False).get((size, len(shape)), [])
            changes += map(Deletion, loci)
            changes += map(Truncation, _loci_by_span(shape, kept=True).get((0, size), []))
        return self._menus.listed(map(_Ending, changes))


@lru_cache(maxsize=1 << 14)
def _loci_by_span(shape: str, kept: bool) -> dict[Span, list[Locus]]:
    """The loci that truncation may keep, or else those that may be deleted."""
    found: dict[Span, list[Locus]] = {}
    for locus in KEPT_LOCI if kept else PROSODIC_LOCI:
        found.setdefault(locus.span(shape), []).append(locus)
    return found


def _edits_by_word(cells: tuple[Ints, ...], new: Ints) -> dict[int, list[Edit]]:
    edits: dict[int, list[Edit]] = {}
    for row, at, segment in zip(*(axis.tolist() for axis in (*cells, new)), strict=True):
        edits.setdefault(row, []).append(Edit(at, at + 1, chr(segment)))
    return edits
