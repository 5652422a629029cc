"""The ways of describing one edit: each kind of change, at each locus that picks out its place."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from sublex.operations.alignment import Edit
from sublex.operations.autosegmental import Spreading
from sublex.operations.changes import (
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
    Span,
)
from sublex.operations.material import Material
from sublex.phonology.classes import is_internal
from sublex.phonology.inventory import Inventory, Values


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
        self, inventory: Inventory, repertoire: Repertoire, substitutions: Iterable[tuple[str, str]]
    ) -> None:
        self.inventory = inventory
        self.repertoire = repertoire
        self._nuclei = inventory.nuclei().tolist()
        loci = PROSODIC_LOCI if repertoire.extended else (LAST_NUCLEUS,)
        if repertoire.stems:
            has_phrases = inventory.plus("boundary")[inventory.attested].any()
            loci += STEM_LOCI if has_phrases else (LAST_CONSONANT,)
        self.alternations: dict[tuple[str, str], list[Callable[[Locus], Change]]] = {}
        self._loci = [locus for locus in loci if repertoire.last_nucleus or locus != LAST_NUCLEUS]
        difference = cache(inventory.difference)
        differences = (difference(ord(old), ord(new)) for old, new in substitutions)
        counts = Counter(
            values
            for values in differences
            if not (repertoire.stems and any(is_internal(name) for name, _ in values))
        )
        self._differences = sorted(counts, key=lambda values: (-counts[values], values))[:200]
        self._spans = cache(self._find_spans)
        self._feature_changes = cache(self._find_feature_changes)

    def _find_spans(self, shape: str) -> list[tuple[Span, ShapeLocus]]:
        return [(locus.span(shape), locus) for locus in self._loci]

    def loci(self, shape: str, start: int, end: int) -> tuple[Locus, ...]:
        counted = (
            Counted("right", len(shape) - end, end - start),
            Counted("left", start, end - start),
        )
        return (*(locus for span, locus in self._spans(shape) if span == (start, end)), *counted)

    def sites(self, shape: str, gap: int) -> tuple[tuple[Locus, str], ...]:
        """Every way of naming the place between two segments."""
        sites: list[tuple[Locus, str]] = [
            (Counted("left", gap - 1), "after") if gap else (FIRST, "before"),
            (Counted("right", len(shape) - gap - 1), "before")
            if gap < len(shape)
            else (LAST, "after"),
        ]
        if self.repertoire.extended:
            for (start, end), locus in self._spans(shape):
                sites += [(locus, "before")] * (start == gap and _has_own_edge(locus, "before"))
                sites += [(locus, "after")] * (end == gap and _has_own_edge(locus, "after"))
        return tuple(sites)

    def insertions(
        self, sites: Sequence[tuple[Locus, str]], materials: Sequence[tuple[Material, ...]]
    ) -> Iterator[Change]:
        return (Insertion(locus, side, material) for locus, side in sites for material in materials)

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
        featural = self._feature_changes(ord(old), ord(new)) * (
            self.repertoire.mutation != "segmental"
        )
        if self.repertoire.mutation != "featural" or not featural:
            crosses = self._nuclei[ord(old)] != self._nuclei[ord(new)]
            yield Mutation(locus, new, self._source("mutate", old), crosses)
        if self._source("mutate", old):
            undone = self.inventory.difference(ord(new), ord(old))
            yield from (FeatureChange(locus, values, undone) for values in featural[:1])
        else:
            yield from (FeatureChange(locus, values) for values in featural)
            yield from (at(locus) for at in self.alternations.get((old, new), ()))

    def _find_feature_changes(self, old: int, new: int) -> list[Values]:
        """The exact difference, and the commonest wider ones that have the same result here."""
        exact = self.inventory.difference(old, new)
        if not exact or self.inventory.result(old, exact) != new:
            return []
        if self.repertoire.stems and any(is_internal(name) for name, _ in exact):
            return []
        features = self.inventory.features[new]
        wider = (
            values
            for values in self._differences
            if set(exact) < set(values) and all(features.get(n, "0") == v for n, v in values)
        )
        return [exact, *list(wider)[:3]]

    def spreadings(self, base: str, shape: str, edit: Edit) -> tuple[Change, ...]:
        """A nucleus that takes on another's tone."""
        difference = self.inventory.difference(ord(base[edit.start]), ord(edit.material))
        if [name for name, _ in difference] != ["tone"]:
            return ()
        targets = [locus for locus in NUCLEUS_LOCI if locus.span(shape) == edit[:2]]
        triggers = self.bearers(base, shape, difference[0][1])
        return tuple(
            Spreading(target, "tone", trigger) for target in targets for trigger in triggers
        )

    def bearers(self, base: str, shape: str, tone: str) -> list[Nucleus]:
        places = ((locus, locus.span(shape)[0]) for locus in NUCLEUS_LOCI)
        features = self.inventory.features
        return [n for n, at in places if at >= 0 and features[ord(base[at])].get("tone") == tone]


@cache
def _has_own_edge(locus: ShapeLocus, side: str) -> bool:
    """Is this edge of the locus a place that no preferred locus always names too?"""
    if isinstance(locus, Member):
        return (locus.which == "first") == (side == "after")
    if locus in STEM_LOCI:
        return False
    end = int(side == "after")
    probes = (
        "tv",
        "trvn",
        "vtVntrwn",
        "tvntVtvtvtn",
        "tVtvtvn",
        "twtvtrv",
        "tvtvntVtw",
        "nvtvtwnt",
    )
    places = [locus.span(shape)[end] for shape in probes]
    edges = ([0] * len(probes), [*map(len, probes)])
    rivals = (
        [other.span(shape)[i] for shape in probes]
        for other in PROSODIC_LOCI
        for i in (0, 1)
        if (other.cost - i / 5) < (locus.cost - end / 5)
    )
    return places not in edges and places not in rivals
