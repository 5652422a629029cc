"""Every way in which processes could make each pair."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from sublex.arrays import Ints
from sublex.operations.alignment import (
    Alignment,
    Costs,
    Edit,
    WordPair,
    changes_inside,
    vowel_changes,
)
from sublex.operations.alternations import Alternation
from sublex.operations.changes import Change, Deletion, Insertion, Truncation
from sublex.operations.descriptions import Repertoire
from sublex.operations.loci import (
    KEPT_LOCI,
    PROSODIC_LOCI,
    Counted,
    Locus,
    ShapeLocus,
    Span,
    loci_by_span,
    shape_of_each,
)
from sublex.operations.material import Fixed
from sublex.operations.menus import Menus, Reading
from sublex.operations.processes.cuts import Cut, find_cuts, usual_suffixes
from sublex.operations.processes.patterns import (
    LEAST_EVIDENCE,
    Substitutions,
    find_alternations,
    find_particles,
    find_rules,
    find_substitutions,
)
from sublex.operations.processes.recipes import ending
from sublex.operations.tiers import melodies, templates
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

MOST_EDITS = 2  # that a cut may have beyond the fewest that the pair's cheapest alignments need
SHORT_COPY = 4  # longer material is tried as a copy only if it has an edge of the stem in it


class _Ending(NamedTuple):
    """Tells the loss of an ending from a like change to the stem."""

    loss: Change


class Readings:
    def __init__(
        self, inventory: Inventory, pairs: Sequence[WordPair], repertoire: Repertoire, costs: Costs
    ) -> None:
        self._inventory, self._pairs = inventory, pairs
        self._cuts, citation = find_cuts(inventory, pairs, costs)
        self.usual_suffixes = usual_suffixes(pairs)
        self.last_segments = [(base.removesuffix(citation) or base)[-1] for base, _ in pairs]
        bases = Words.of(inventory, [base for base, _ in pairs])
        self._shapes = shape_of_each(bases)
        self._menus = Menus(inventory, repertoire, self._edits())
        substitutions = find_substitutions(pairs, self._cuts)
        if repertoire.mutation != "segmental":
            self._offer_alternations(substitutions)
        self._particles = find_particles(pairs, self._cuts)
        self._rules = [
            (self._menus.listed([rule]), _edits_by_word(*rule.sites(bases)))
            for rule in find_rules(inventory, pairs, substitutions)
        ]
        self._ending = cache(partial(_ending_menu, self._menus))
        self._melody = cache(partial(_melody_menu, self._menus))
        self._nuclei = inventory.nuclei().tolist()
        self._templates = self._recurring_templates()
        self.of_pairs = [tuple(self._readings(pair)) for pair in range(len(pairs))]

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

    def _offer_alternations(self, substitutions: Substitutions) -> None:
        offers = self._menus.describer.alternations
        for values, mapping in find_alternations(self._inventory, substitutions):
            source, segments = "".join(mapping), "".join(mapping.values())
            at_locus = partial(Alternation, values=values, source=source, segments=segments)
            for old, new in mapping.items():
                offers.setdefault((old, new), []).append(at_locus)

    def _edits(self) -> Iterator[tuple[str, str, Edit]]:
        for (base, _), shape, cuts in zip(self._pairs, self._shapes, self._cuts, strict=True):
            for size, edits, suffix in cuts:
                stem = base[:size]
                for edit in edits:
                    yield stem, shape[:size], edit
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
        fitting = []
        for pair, (base, derivative) in enumerate(self._pairs):
            is_reshaped = changes_inside(base, self._cuts[pair][0].edits)
            of_pair = templates(base, self._shapes[pair], derivative) if is_reshaped else ()
            fitting.append(list(of_pair))
        least = max(2, min(LEAST_EVIDENCE, len(self._pairs) / 30))
        counts = Counter(chain(*fitting))
        recurring = {template for template, count in counts.items() if count >= least}
        return [list(filter(recurring.__contains__, of_pair)) for of_pair in fitting]

    def _cut_readings(self, pair: int, cut: Cut) -> Iterator[Reading]:
        base, _ = self._pairs[pair]
        whole_shape = self._shapes[pair]
        size, edits, suffix = cut
        stem, shape = base[:size], whole_shape[:size]
        affixes = [self._ending(whole_shape, base[size:])] if size < len(base) else []
        # What is deleted cannot be copied: that would only disguise a smaller change.
        may_copy = size == len(base) and all(edit.material for edit in edits)
        if suffix:
            affixes.append(self._menu(stem, shape, Edit(size, size, suffix), may_copy))
        if not edits:
            yield tuple(affixes)
            return
        menus = [self._menu(stem, shape, edit, may_copy) for edit in edits]
        yield (*menus, *affixes)
        for menu, made in self._wholesale(pair, stem, shape, edits):
            others = (other for other, edit in zip(menus, edits, strict=True) if edit not in made)
            yield (menu, *others, *affixes)

    def _wholesale(
        self, pair: int, stem: str, shape: str, edits: Alignment
    ) -> Iterator[tuple[int, Sequence[Edit]]]:
        """Menus of changes that make several of these edits at once, or one in a special way."""
        vowels = vowel_changes(stem, edits, self._nuclei)
        melody = self._melody(*self._on_vowel_tier(stem, shape, vowels)) if vowels else None
        if melody is not None:
            yield melody, vowels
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
                kept = _kept_loci(shape).get((edit.end, len(stem)))
                if kept:
                    yield self._menus.listed(map(Truncation, kept)), [edit]

    def _on_vowel_tier(
        self, stem: str, shape: str, substitutions: Sequence[Edit]
    ) -> tuple[str, str, Alignment]:
        """The same without the consonants, so that many words share the work on a melody."""
        places = [i for i, segment in enumerate(stem) if self._nuclei[ord(segment)]]
        edits = []
        for edit in substitutions:
            place = places.index(edit.start)
            edits.append(Edit(place, place + 1, edit.material))
        return "".join([stem[i] for i in places]), "".join([shape[i] for i in places]), tuple(edits)

    def _menu(self, stem: str, shape: str, edit: Edit, may_copy: bool) -> int:
        material = edit.material
        likely = len(material) <= SHORT_COPY or stem[:2] in material or stem[-2:] in material
        return self._menus.of_edit(stem, shape, edit, may_copy and likely)


def _melody_menu(menus: Menus, vowels: str, shape: str, edits: Alignment) -> int | None:
    changes = tuple(melodies(menus.describer, vowels, shape, edits))
    return menus.listed(changes) if changes else None


def _ending_menu(menus: Menus, shape: str, lost: str) -> int:
    """This very ending, whatever is in its place, or all but a part of the word."""
    size = len(shape) - len(lost)
    changes: list[Change] = [ending(lost)]
    if "delete" not in menus.describer.repertoire.source_oriented:
        loci: list[Locus] = [Counted("right", 0, len(lost))]
        loci += _deleted_loci(shape).get((size, len(shape)), [])
        changes += map(Deletion, loci)
        changes += map(Truncation, _kept_loci(shape).get((0, size), []))
    return menus.listed(map(_Ending, changes))


@lru_cache(maxsize=1 << 14)
def _kept_loci(shape: str) -> dict[Span, list[ShapeLocus]]:
    return loci_by_span(KEPT_LOCI, shape)


@lru_cache(maxsize=1 << 14)
def _deleted_loci(shape: str) -> dict[Span, list[ShapeLocus]]:
    return loci_by_span(PROSODIC_LOCI, shape)


def _edits_by_word(cells: tuple[Ints, ...], new: Ints) -> dict[int, list[Edit]]:
    edits: dict[int, list[Edit]] = {}
    for row, place, segment in np.column_stack([*cells, new]).tolist():
        edits.setdefault(row, []).append(Edit(place, place + 1, chr(segment)))
    return edits
