"""The ways of describing one edit: each kind of change, at each locus that picks out its place."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from sublex.operations.alignment import Edit
from sublex.operations.autosegmental import Spreading
from sublex.operations.changes import (
    BEFORE_A_LOCUS,
    Change,
    Deletion,
    FeatureChange,
    Insertion,
    Metathesis,
    Mutation,
)
from sublex.operations.loci import (
    FIRST,
    LAST,
    LAST_CONSONANT,
    LAST_NUCLEUS,
    NUCLEUS_LOCI,
    PROSODIC_LOCI,
    STEM_LOCI,
    Counted,
    Locus,
    Member,
    Nucleus,
    ShapeLocus,
    loci_by_span,
)
from sublex.operations.material import Materials
from sublex.phonology.classes import is_internal
from sublex.phonology.inventory import Inventory, Values

MOST_DIFFERENCES = 200  # between the lexicon's substituted segments, the commonest
MOST_WIDER_CHANGES = 3  # of features, that are tried beside the exact one
# Shapes that between them tell the edges of all the prosodic loci apart.
_PROBES = ("tv", "trvn", "vtVntrwn", "tvntVtvtvtn", "tVtvtvn", "twtvtrv", "tvtvntVtw", "nvtvtwnt")


class Site(NamedTuple):
    """A place between two segments, where something may be inserted."""

    locus: Locus
    side: str  # "before" or "after"


@dataclass(frozen=True)
class Repertoire:
    """The kinds of change and locus that the learner may use."""

    extended: bool = True  # beyond Allen & Becker: prosody, copying, melodies, templates
    mutation: str = "both"  # "segmental", "featural" or "both"
    source_oriented: tuple[str, ...] = ()  # any of "delete", "mutate", "metathesize"
    last_nucleus: bool = True
    wholesale: bool = True  # a whole ending may be replaced, or a template used
    stems: bool = False  # the changes are processes, each made to a stem


class Describer:
    def __init__(
        self, inventory: Inventory, repertoire: Repertoire, substitutions: Counter[tuple[str, str]]
    ) -> None:
        """`substitutions` counts those of the whole lexicon, as old and new segments."""
        self.inventory = inventory
        self.repertoire = repertoire
        # For a substitution, what makes an alternation that includes it, given the locus.
        self.alternations: dict[tuple[str, str], list[Callable[[Locus], Change]]] = {}
        self._nuclei = inventory.nuclei().tolist()
        self._loci = self._allowed_loci()
        self._anchors = self._allowed_anchors() if repertoire.extended else []
        self._differences = self._commonest_differences(substitutions)
        self._spans = cache(partial(loci_by_span, self._loci))
        self._known_changes: dict[tuple[str, str], list[Values]] = {}

    def _allowed_loci(self) -> list[ShapeLocus]:
        loci = list(PROSODIC_LOCI if self.repertoire.extended else [LAST_NUCLEUS])
        if self.repertoire.stems:
            has_phrases = self.inventory.plus("boundary")[self.inventory.attested].any()
            loci += STEM_LOCI if has_phrases else [LAST_CONSONANT]
        if not self.repertoire.last_nucleus:
            loci.remove(LAST_NUCLEUS)
        return loci

    def _allowed_anchors(self) -> list[tuple[ShapeLocus, list[str]]]:
        """The loci that an infix may stand beside, each with the sides on which it may."""
        anchors = []
        for locus in self._loci:
            sides = [side for side in ("before", "after") if _has_own_edge(locus, side)]
            if sides:
                anchors.append((locus, sides))
        return anchors

    def _commonest_differences(self, substitutions: Counter[tuple[str, str]]) -> list[Values]:
        counts: Counter[Values] = Counter()
        for (old, new), count in substitutions.items():
            difference = self.inventory.difference(ord(old), ord(new))
            if self._may_name(difference):
                counts[difference] += count
        return sorted(counts, key=lambda values: (-counts[values], values))[:MOST_DIFFERENCES]

    def _may_name(self, values: Values) -> bool:
        """Processes keep to the features that mean something to a reader."""
        return not (self.repertoire.stems and any(is_internal(name) for name, _ in values))

    def loci(self, shape: str, start: int, end: int) -> tuple[Locus, ...]:
        """Every way of naming a stretch."""
        return (
            *self._spans(shape).get((start, end), ()),
            Counted("right", len(shape) - end, end - start),
            Counted("left", start, end - start),
        )

    def sites(self, shape: str, gap: int) -> tuple[Site, ...]:
        """Every way of naming the place between two segments."""
        following = len(shape) - gap
        sites = [
            Site(Counted("left", gap - 1), "after") if gap else Site(FIRST, "before"),
            Site(Counted("right", following - 1), "before") if following else Site(LAST, "after"),
        ]
        for locus, sides in self._anchors:
            start, end = locus.span(shape)
            if start == gap and "before" in sides:
                sites.append(Site(locus, "before"))
            if end == gap and "after" in sides:
                sites.append(Site(locus, "after"))
        return tuple(sites)

    def insertions(self, sites: Sequence[Site], parses: Sequence[Materials]) -> Iterator[Change]:
        return (Insertion(locus, side, material) for locus, side in sites for material in parses)

    def replacements(self, loci: Sequence[Locus], old: str, new: str) -> Iterator[Change]:
        for locus in loci:
            if not new:
                yield Deletion(locus, self._source("delete", old))
            elif len(new) == 2:
                yield Metathesis(locus, self._source("metathesize", old))
            else:
                yield from self._mutations(locus, old, new)

    def _source(self, kind: str, old: str) -> str:
        return old if kind in self.repertoire.source_oriented else ""

    def _mutations(self, locus: Locus, old: str, new: str) -> Iterator[Change]:
        featural = []
        if self.repertoire.mutation != "segmental":
            featural = self._feature_changes(old, new)
        if self.repertoire.mutation != "featural" or not featural:
            crosses = self._nuclei[ord(old)] != self._nuclei[ord(new)]
            yield Mutation(locus, new, self._source("mutate", old), crosses)
        if self._source("mutate", old):
            undone = self.inventory.difference(ord(new), ord(old))
            yield from (FeatureChange(locus, values, undone) for values in featural[:1])
        else:
            yield from (FeatureChange(locus, values) for values in featural)
            yield from (alternation(locus) for alternation in self.alternations.get((old, new), ()))

    def _feature_changes(self, old: str, new: str) -> list[Values]:
        if (old, new) not in self._known_changes:
            self._known_changes[old, new] = self._find_feature_changes(ord(old), ord(new))
        return self._known_changes[old, new]

    def _find_feature_changes(self, old: int, new: int) -> list[Values]:
        """The exact difference, and the commonest wider ones that have the same result here."""
        exact = self.inventory.difference(old, new)
        if not exact or self.inventory.result(old, exact) != new or not self._may_name(exact):
            return []
        features, needed = self.inventory.features[new], set(exact)

        def is_wider(values: Values) -> bool:
            if not needed < set(values):
                return False
            return all(features.get(name, "0") == value for name, value in values)

        wider = list(filter(is_wider, self._differences))
        return [exact, *wider[:MOST_WIDER_CHANGES]]

    def spreadings(self, base: str, shape: str, edit: Edit) -> tuple[Change, ...]:
        """A nucleus that takes on another's tone."""
        difference = dict(self.inventory.difference(ord(base[edit.start]), ord(edit.material)))
        if list(difference) != ["tone"]:
            return ()
        targets = [locus for locus in NUCLEUS_LOCI if locus.span(shape) == (edit.start, edit.end)]
        triggers = self.bearers(base, shape, difference["tone"])
        return tuple(
            Spreading(target, "tone", trigger) for target in targets for trigger in triggers
        )

    def bearers(self, base: str, shape: str, tone: str) -> list[Nucleus]:
        """The nuclei of the base that have this tone."""
        bearers = []
        for nucleus in NUCLEUS_LOCI:
            place, _ = nucleus.span(shape)
            if place >= 0 and self.inventory.features[ord(base[place])].get("tone") == tone:
                bearers.append(nucleus)
        return bearers


def _has_own_edge(locus: ShapeLocus, side: str) -> bool:
    """Is this edge of the locus a place that no preferred locus always names too?"""
    if isinstance(locus, Member):
        return (locus.which == "first") == (side == "after")
    if locus in STEM_LOCI:
        return False
    taken = [[0] * len(_PROBES), [len(shape) for shape in _PROBES]]  # the edges of the word
    for rival, rival_side in product(PROSODIC_LOCI, ("before", "after")):
        if _site_cost(rival, rival_side) < _site_cost(locus, side):
            taken.append(_probed(rival, rival_side))
    return _probed(locus, side) not in taken


def _site_cost(locus: Locus, side: str) -> float:
    return locus.cost - BEFORE_A_LOCUS if side == "after" else locus.cost


@cache
def _probed(locus: ShapeLocus, side: str) -> list[int]:
    """Where that side of the locus is in each of the probes."""
    return [end if side == "after" else start for start, end in map(locus.span, _PROBES)]
