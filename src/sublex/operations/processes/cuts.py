"""The ways of cutting a pair into a stem with its edits, an ending that is lost, and a suffix."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sublex.operations.alignment import Alignment, Costs, Edit, align, shared_start
from sublex.phonology.inventory import Inventory, Word

MOST_ALIGNMENTS = 4  # of one pair
LONGEST_ENDING = 4  # that is tried without an edit to show where it starts
LONGEST_BEGINNING = 3
SHARED, LEAST_WORDS = 0.75, 8  # of the bases, for an ending to be that of the citation form

Pair = tuple[Word, Word]


class Cut(NamedTuple):
    size: int  # of the stem
    edits: Alignment  # within the stem, prefixes included
    suffix: str


def find_cuts(
    inventory: Inventory, pairs: Sequence[Pair], costs: Costs
) -> tuple[list[list[Cut]], str]:
    """For each pair, its cuts, of which the first is from a cheapest alignment. Also the ending of
    the citation form, if the bases share one."""
    alignments = [_insertions(*pair) for pair in pairs]
    hard = [i for i, found in enumerate(alignments) if not found]
    harder = _alignments(inventory, [pairs[i] for i in hard], usual_suffixes(pairs), costs)
    for i, found in zip(hard, harder, strict=True):
        alignments[i] = found
    usual = _usual_endings([pairs[i] for i in hard], len(pairs))
    is_hard, citation = set(hard), _citation_ending(pairs, usual)
    nuclei = inventory.nuclei().tolist()
    cuts = []
    for i, (base, derivative) in enumerate(pairs):
        ways: dict[Cut, None] = {}
        for edits in alignments[i]:
            sizes = _stem_sizes(base, edits) if i in is_hard else _sizes_without(base, usual)
            ways |= dict.fromkeys(_cuts(base, derivative, edits, sizes, nuclei))
        real = [cut for cut in ways if not _adds_back(cut, base, usual)]
        cuts.append(_past_the_citation_ending(real or list(ways), base, citation, nuclei))
    return cuts, citation


def _adds_back(cut: Cut, base: str, usual: Sequence[str]) -> bool:
    """Whether it takes off a segment only to put it back. A usual ending may do that."""
    lost = base[cut.size :]
    return bool(lost) and cut.suffix.startswith(lost[0]) and lost not in usual


def _stem_sizes(base: str, edits: Alignment) -> set[int]:
    starts = [edit.start - back for edit in edits[-LONGEST_ENDING:] for back in (0, 1)]
    return {
        size for size in (*range(len(base) - LONGEST_ENDING, len(base) + 1), *starts) if size > 0
    }


def _sizes_without(base: str, endings: Sequence[str]) -> set[int]:
    return {len(base), *(len(base) - len(end) for end in endings if base[1:].endswith(end))}


def _past_the_citation_ending(
    cuts: list[Cut], base: str, citation: str, nuclei: list[bool]
) -> list[Cut]:
    """That ending always goes. A consonant that goes with it is the stem's loss."""
    if not citation or not base[1:].endswith(citation):
        return cuts
    size = len(base) - len(citation)
    takes_a_consonant = 0 if nuclei[ord(base[size - 1])] else size - 1
    return [cut for cut in cuts if takes_a_consonant != cut.size <= size] or cuts


def usual_suffixes(pairs: Sequence[Pair]) -> list[str]:
    """Those that several pairs add with no other change, the longest first."""
    counts = Counter(other[len(base) :] for base, other in pairs if other.startswith(base))
    usual = [
        suffix for suffix, count in counts.items() if suffix and 20 * count > counts.total() > 8
    ]
    return sorted(usual, key=lambda suffix: (-len(suffix), suffix))


def _alignments(
    inventory: Inventory, pairs: Sequence[Pair], suffixes: list[str], costs: Costs
) -> list[list[Alignment]]:
    """The cheapest of each pair, and others that leave its affixes whole."""
    nuclei = inventory.nuclei().tolist()
    found, bare = [], {}
    for i, ((base, derivative), cheapest) in enumerate(
        zip(pairs, align(inventory, pairs, costs), strict=True)
    ):
        fewest = sorted(cheapest, key=len)[:MOST_ALIGNMENTS]
        found.append(fewest + _from_the_edges(base, derivative, fewest[0], nuclei))
        suffix = next((s for s in suffixes if derivative[1:].endswith(s)), "")
        if suffix and not any(edits[-1] == (len(base), len(base), suffix) for edits in fewest):
            bare[i] = base, Word(derivative.removesuffix(suffix))
    for i, cheapest in zip(bare, align(inventory, list(bare.values()), costs), strict=True):
        found[i] += sorted(cheapest, key=len)[: MOST_ALIGNMENTS // 2]
    return found


def _insertions(base: str, derivative: str) -> list[Alignment]:
    """If material is only added in one place, each place where it may be, from the right."""
    growth, head = len(derivative) - len(base), shared_start(base, derivative)
    if growth <= 0:
        return [()] if base == derivative else []
    found: list[Alignment] = []
    while head >= 0 and derivative[head + growth :] == base[head:]:
        found.append((Edit(head, head, derivative[head : head + growth]),))
        head -= 1
    return (
        found
        if len(found) <= 2 * MOST_ALIGNMENTS
        else [*found[:MOST_ALIGNMENTS], *found[-MOST_ALIGNMENTS:]]
    )


def _from_the_edges(
    base: str, derivative: str, cheapest: Alignment, nuclei: list[bool]
) -> list[Alignment]:
    """Alignments that are not the cheapest, but that leave the affixes whole."""
    found: list[Alignment] = []
    if (at := derivative.find(base)) > 0:
        found.append(
            (Edit(0, 0, derivative[:at]), Edit(len(base), len(base), derivative[at + len(base) :]))
        )
    head = shared_start(base, derivative)
    if head:
        found.append((Edit(head, len(base), derivative[head:]),))
    if (
        0 < head < min(len(base), len(derivative))
        and nuclei[ord(base[head])] == nuclei[ord(derivative[head])]
    ):
        rest = Edit(head + 1, len(base), derivative[head + 1 :])
        found.append((Edit(head, head + 1, derivative[head]), rest))
    leading = [edit for edit in cheapest if edit.end <= min(LONGEST_BEGINNING, len(base) // 2)]
    if leading and leading[-1].end:
        end = leading[-1].end
        new = derivative[: end + _growth(leading)]
        found.append((Edit(0, 0, new), Edit(0, end, ""), *cheapest[len(leading) :]))
    return [tuple(e for e in edits if e.material or e.start < e.end) for edits in found]


def _growth(edits: Sequence[Edit]) -> int:
    return sum([len(material) - (end - start) for start, end, material in edits])


def _usual_endings(changing: Sequence[Pair], total: int) -> list[str]:
    """Endings that a good part of the lexicon has and does not keep."""
    counts: Counter[str] = Counter()
    for base, derivative in changing:
        if base[-2:] != derivative[-2:]:
            counts.update(base[-size:] for size in range(1, min(len(base), LONGEST_ENDING + 1)))
    return [end for end, count in counts.items() if 4 * count > total]


def _citation_ending(pairs: Sequence[Pair], usual: list[str]) -> str:
    """The longest such ending that the bases share. Words that keep it take it as a suffix."""
    shares = {end: sum(base.endswith(end) for base, _ in pairs) / len(pairs) for end in usual}
    shared = [end for end in usual if shares[end] >= SHARED]
    return max(shared, key=len) if shared and len(pairs) >= LEAST_WORDS else ""


def _cuts(
    base: str, derivative: str, edits: Alignment, sizes: set[int], nuclei: list[bool]
) -> Iterator[Cut]:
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
