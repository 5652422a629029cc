"""The ways of cutting a pair into a stem with its edits, an ending that is lost, and a suffix."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sublex.operations.alignment import (
    Alignment,
    Costs,
    Edit,
    WordPair,
    affixed,
    align,
    shared_start,
    without_idle_edits,
)
from sublex.phonology.inventory import Inventory, Word

MOST_ALIGNMENTS = 4  # of one pair
LONGEST_ENDING = 4  # that is tried without an edit to show where it starts
LONGEST_BEGINNING = 3
SHARED = 0.75  # of the bases, for an ending to be that of the citation form…
LEAST_WORDS = 8  # …in a lexicon of at least so many


class Cut(NamedTuple):
    size: int  # of the stem
    edits: Alignment  # within the stem, prefixes included
    suffix: str


def find_cuts(
    inventory: Inventory, pairs: Sequence[WordPair], costs: Costs
) -> tuple[list[list[Cut]], str]:
    """For each pair, its cuts, of which the first is from a cheapest alignment. Also the ending of
    the citation form, if the bases share one."""
    alignments = [_insertions(*pair) for pair in pairs]
    changing = {row: pairs[row] for row, ways in enumerate(alignments) if not ways}
    aligned = _alignments(inventory, list(changing.values()), usual_suffixes(pairs), costs)
    for row, ways in zip(changing, aligned, strict=True):
        alignments[row] = ways
    usual = _usual_endings(changing.values(), len(pairs))
    citation = _citation_ending(pairs, usual)
    nuclei = inventory.nuclei().tolist()
    cuts = []
    for row, (base, derivative) in enumerate(pairs):
        distinct: dict[Cut, None] = {}
        for edits in alignments[row]:
            sizes = _stem_sizes(base, edits) if row in changing else _sizes_without(base, usual)
            distinct |= dict.fromkeys(_cuts(base, derivative, edits, sizes, nuclei))
        real = [cut for cut in distinct if not _adds_back(cut, base, usual)]
        cuts.append(_past_the_citation_ending(real or list(distinct), base, citation, nuclei))
    return cuts, citation


def _adds_back(cut: Cut, base: str, usual: Sequence[str]) -> bool:
    """Whether it takes off a segment only to put it back. A usual ending may do that."""
    lost = base[cut.size :]
    return bool(lost) and cut.suffix.startswith(lost[0]) and lost not in usual


def _stem_sizes(base: str, edits: Alignment) -> set[int]:
    """A stem may end near the end of the base, or at or just before one of the last edits."""
    sizes = set(range(len(base) - LONGEST_ENDING, len(base) + 1))
    for edit in edits[-LONGEST_ENDING:]:
        sizes |= {edit.start, edit.start - 1}
    return {size for size in sizes if size > 0}


def _sizes_without(base: str, endings: Sequence[str]) -> set[int]:
    """The whole base, and the base without each of these endings that it has."""
    sizes = {len(base)}
    for ending in endings:
        if base[1:].endswith(ending):
            sizes.add(len(base) - len(ending))
    return sizes


def _past_the_citation_ending(
    cuts: list[Cut], base: str, citation: str, nuclei: list[bool]
) -> list[Cut]:
    """That ending always goes. A consonant that goes with it is the stem's loss."""
    if not citation or not base[1:].endswith(citation):
        return cuts
    size = len(base) - len(citation)
    past = [cut for cut in cuts if cut.size <= size]
    if not nuclei[ord(base[size - 1])]:
        past = [cut for cut in past if cut.size != size - 1]
    return past or cuts


def usual_suffixes(pairs: Sequence[WordPair]) -> list[str]:
    """Those that over a twentieth of the plainly suffixed pairs add, the longest first."""
    counts = Counter(
        derivative[len(base) :] for base, derivative in pairs if derivative.startswith(base)
    )
    total = counts.total()
    if total <= LEAST_WORDS:
        return []
    usual = [suffix for suffix, count in counts.items() if suffix and 20 * count > total]
    return sorted(usual, key=lambda suffix: (-len(suffix), suffix))


def _alignments(
    inventory: Inventory, pairs: Sequence[WordPair], suffixes: list[str], costs: Costs
) -> list[list[Alignment]]:
    """The cheapest of each pair, and others that leave its affixes whole."""
    nuclei = inventory.nuclei().tolist()
    alignments = []
    unsuffixed = {}  # the pairs whose cheapest alignments break up a usual suffix, without it
    for row, cheapest in enumerate(align(inventory, pairs, costs)):
        base, derivative = pairs[row]
        fewest = sorted(cheapest, key=len)[:MOST_ALIGNMENTS]
        alignments.append(fewest + _from_the_edges(base, derivative, fewest[0], nuclei))
        suffix = next(filter(derivative[1:].endswith, suffixes), "")
        suffixation = Edit(len(base), len(base), suffix)
        if suffix and not any(edits[-1] == suffixation for edits in fewest):
            unsuffixed[row] = base, Word(derivative.removesuffix(suffix))
    realigned = align(inventory, list(unsuffixed.values()), costs)
    for row, cheapest in zip(unsuffixed, realigned, strict=True):
        alignments[row] += sorted(cheapest, key=len)[: MOST_ALIGNMENTS // 2]
    return alignments


def _insertions(base: str, derivative: str) -> list[Alignment]:
    """If material is only added in one place, each place where it may be, from the right."""
    growth, gap = len(derivative) - len(base), shared_start(base, derivative)
    if growth <= 0:
        return [()] if base == derivative else []
    alignments: list[Alignment] = []
    while gap >= 0 and derivative[gap + growth :] == base[gap:]:
        alignments.append((Edit(gap, gap, derivative[gap : gap + growth]),))
        gap -= 1
    del alignments[MOST_ALIGNMENTS:-MOST_ALIGNMENTS]  # of very many, those at either end will do
    return alignments


def _from_the_edges(
    base: str, derivative: str, cheapest: Alignment, nuclei: list[bool]
) -> list[Alignment]:
    """Alignments that are not the cheapest, but that leave the affixes whole."""
    alignments = []
    start = derivative.find(base)
    if start > 0:  # a prefix or a circumfix
        alignments.append(affixed(base, derivative, start))
    head = shared_start(base, derivative)
    if head:  # a new ending
        alignments.append(without_idle_edits(Edit(head, len(base), derivative[head:])))
    both_go_on = 0 < head < min(len(base), len(derivative))
    if both_go_on and nuclei[ord(base[head])] == nuclei[ord(derivative[head])]:
        substitution = Edit(head, head + 1, derivative[head])
        new_ending = Edit(head + 1, len(base), derivative[head + 1 :])
        alignments.append(without_idle_edits(substitution, new_ending))
    leading = [edit for edit in cheapest if edit.end <= min(LONGEST_BEGINNING, len(base) // 2)]
    if leading and leading[-1].end:  # a new beginning
        end = leading[-1].end
        prefix = Edit(0, 0, derivative[: end + _growth(leading)])
        alignments.append(without_idle_edits(prefix, Edit(0, end, ""), *cheapest[len(leading) :]))
    return alignments


def _growth(edits: Sequence[Edit]) -> int:
    return sum([len(material) - (end - start) for start, end, material in edits])


def _usual_endings(changing: Iterable[WordPair], total: int) -> list[str]:
    """Endings that a good part of the lexicon has and does not keep."""
    counts: Counter[str] = Counter()
    for base, derivative in changing:
        if base[-2:] != derivative[-2:]:
            counts.update(base[-size:] for size in range(1, min(len(base), LONGEST_ENDING + 1)))
    return [end for end, count in counts.items() if 4 * count > total]


def _citation_ending(pairs: Sequence[WordPair], usual: list[str]) -> str:
    """The longest such ending that the bases share. Words that keep it take it as a suffix."""
    if len(pairs) < LEAST_WORDS:
        return ""
    for ending in sorted(usual, key=len, reverse=True):
        if sum(base.endswith(ending) for base, _ in pairs) / len(pairs) >= SHARED:
            return ending
    return ""


def _cuts(
    base: str, derivative: str, edits: Alignment, sizes: set[int], nuclei: list[bool]
) -> Iterator[Cut]:
    """One for each size of stem that leaves simple edits within it."""
    for size in sorted(sizes, reverse=True):
        inner = []
        for edit in edits:
            if edit.start >= size:
                break
            if edit.start == size - 1 and edit.end > size and not edit.material:
                edit = Edit(edit.start, size, "")  # the stem's last segment goes with the ending
            inner.append(edit)
        last = inner[-1] if inner else None
        if last and (last.end > size or not _is_simple(last, base)):
            continue
        if last and last.end == size and not last.material:
            one_consonant = last.start == size - 1 and not nuclei[ord(base[last.start])]
            if size == len(base) or not one_consonant:
                continue  # that is the loss of an ending
        yield Cut(size, tuple(inner), derivative[size + _growth(inner) :])


def _is_simple(edit: Edit, base: str) -> bool:
    """An insertion, a deletion, one segment for another, or a swap."""
    old, new = base[edit.start : edit.end], edit.material
    return not old or not new or len(old) == len(new) == 1 or (len(old) == 2 and new == old[::-1])
